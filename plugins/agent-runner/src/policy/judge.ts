import {
  type ToolCallAnalysis,
  analyseToolCall,
  type Scope,
  scopesOf,
} from '@ouroboros-hermes/hermes-parse';
import { type HermesTool, hermesTool } from '@ouroboros-hermes/hermes-parse/internal';
import { examinePaths, isRemote, locatorOf } from './call-paths.ts';
import {
  type Grant,
  inTableOrder,
  isGranted,
  isToolListed,
  type Obstacle,
  obstaclesTo,
} from './grant.ts';
import { isHostListed } from './hosts.ts';
import { stringsIn } from './named-paths.ts';
import type { OwnFiles } from './own-files.ts';
import type { Places } from './places.ts';
import type { Denial, ToolCall, Verdict } from './verdict.ts';

const READING_TOOLS = new Set([
  'read_file',
  'search_files',
  'skills_list',
  'skill_view',
  'session_search',
]);
const ASKS_THE_USER = 'clarify';

const OBSTACLE_WORDS: Record<Obstacle, string> = {
  untrusted: 'not trusted',
  narrowed: 'left out of this run',
  unconfirmed: 'not confirmed',
};

/** Whether the model is shown a tool: only if some call of it could be allowed. */
export function isOffered(tool: string, grant: Grant): boolean {
  if (tool === ASKS_THE_USER) return grant.attended === true;
  if (!hermesTool(tool) && !isToolListed(tool, grant)) return false;
  return scopesOfCall(tool, analyseToolCall(tool, {})).every((scope) => isGranted(scope, grant));
}

/** Decides one tool call. It reads links on disk, and changes nothing. */
export function judge(call: ToolCall, grant: Grant, places: Places, own?: OwnFiles): Verdict {
  if (call.tool === ASKS_THE_USER && !grant.attended) {
    return deny(
      'nobody_to_ask',
      'nobody can answer during this run. Decide, and say what you assumed.',
    );
  }
  const tool = hermesTool(call.tool);
  const locate = locatorOf(call, tool, places);
  const analysis = analyseToolCall(call.tool, call.args, {
    isOwnFile: (written) => locate?.(written).every((path) => own?.has(path)) ?? false,
  });
  const { reads, writes, rules } = examinePaths(call, tool, analysis, places);
  const denials = rules.filter((rule) => typeof rule === 'object');
  const forbidden = denials.find(({ reason }) => reason !== 'outside_workspace');
  if (forbidden) return forbidden;

  const scopes = inTableOrder([
    ...scopesOfCall(call.tool, analysis),
    ...(reads.length > 0 ? (['filesystem:read'] as const) : []),
    ...rules.filter((rule) => typeof rule === 'string'),
  ]);
  const missing = scopes.filter((scope) => !isGranted(scope, grant));
  if (missing.length > 0) {
    const needs = missing.map((scope) => `${scope} (${obstaclesOf(scope, grant)})`).join(' and ');
    return { ...deny('scope_not_granted', `this call needs ${needs}.`), scopes: missing };
  }
  if (!tool && !isToolListed(call.tool, grant)) {
    return { ...deny('tool_not_listed', `${call.tool} is not among this run's tools.`), scopes };
  }
  // A command's hosts are the sandbox's to judge. Web tools run in Hermes's own process.
  const unlisted = stringsIn(call.args, tool?.urls)
    .map((url) => hostOf(url, tool))
    .find((host) => host && !isHostListed(host, grant));
  if (unlisted) {
    return {
      ...deny('host_not_listed', `${unlisted} is not among this run's hosts.`),
      host: unlisted,
    };
  }
  if (denials[0]) return denials[0];
  const targets = locate ? [...writes, ...analysis.targets.flatMap(locate)] : [];
  return { allowed: true, scopes, reads, writes, targets, ...systemsOf(call, tool, analysis) };
}

/** A browser or a scraper supplies a missing scheme. To other tools, such a text is a path. */
function hostOf(url: string, tool: HermesTool | undefined): string {
  const hostIn = (text: string): string => (URL.canParse(text) ? new URL(text).hostname : '');
  const isBare = !/^\s*(?:[a-z][a-z\d+-]*:(?!\d)|\/(?!\/))/i.test(url);
  const addsScheme = tool?.toolset === 'browser' || tool?.toolset === 'web';
  return hostIn(url) || (isBare && addsScheme ? hostIn(`https://${url.trim()}`) : '');
}

function scopesOfCall(tool: string, analysis: ToolCallAnalysis): Scope[] {
  return READING_TOOLS.has(tool) ? ['filesystem:read'] : scopesOf(analysis);
}

function systemsOf(
  call: ToolCall,
  tool: HermesTool | undefined,
  { effects, hosts }: ToolCallAnalysis,
): { contacts: string[]; changes: string[] } {
  // What an MCP or plugin tool does is unknown, so it counts as a change.
  if (!tool) return { contacts: [call.tool], changes: [call.tool] };
  const named = hosts.map(({ name }) => name);
  const reached = (kinds: readonly string[]): string[] =>
    effects
      .filter(({ kind, confidence }) => kinds.includes(kind) && confidence !== 'low')
      .flatMap(({ service }) =>
        named.length > 0 ? named : (service ?? `unnamed, by ${call.tool}`),
      );
  const backend = isRemote(call, tool) ? [call.backendHost ?? call.backend] : [];
  return {
    contacts: [
      ...new Set([...reached(['network', 'package_install', 'remote_mutation']), ...backend]),
    ],
    changes: [...new Set(reached(['remote_mutation']))],
  };
}

function obstaclesOf(scope: Scope, grant: Grant): string {
  return obstaclesTo(scope, grant)
    .map((obstacle) => OBSTACLE_WORDS[obstacle])
    .join(', ');
}

function deny(reason: Denial['reason'], message: string): Denial {
  return { allowed: false, reason, scopes: [], message };
}

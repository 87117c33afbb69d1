import type { Scope, ToolCallAnalysis } from '@ouroboros-hermes/hermes-parse';
import { analyseReading } from '@ouroboros-hermes/hermes-parse/effects/analyse';
import { scopesOf } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import {
  type CallReading,
  readToolCall,
} from '@ouroboros-hermes/hermes-parse/effects/tools/read-call';
import {
  type Grant,
  inTableOrder,
  isGranted,
  isToolListed,
  type Obstacle,
  obstaclesTo,
} from '../../terms/grant.ts';
import { isHostListed } from '../../terms/hosts.ts';
import type { OwnFiles } from './own-files.ts';
import { isPublished } from './published-url.ts';
import type { Places } from '../places.ts';
import { resolveCall, type ResolvedCall } from './resolve.ts';
import { rulingsOn } from './rules.ts';
import { denial, type Permit, type ToolCall, type Verdict } from '../../terms/verdict.ts';

const OBSTACLE_WORDS: Record<Obstacle, string> = {
  untrusted: 'not trusted',
  narrowed: 'left out of this run',
  unconfirmed: 'not confirmed',
};

/** Whether the model is shown a tool: only if what it is for could be allowed. */
export function isOffered(name: string, grant: Grant): boolean {
  if (grant.narrowing.toolless) return false;
  const { tool, isForeign } = readToolCall(name, {});
  if (tool?.asks) return grant.attended === true;
  if (isForeign && !isToolListed(name, grant)) return false;
  const actions = tool?.administers ? Object.keys(tool.actions ?? {}) : [undefined];
  return actions
    .map((action) => readToolCall(name, { action }))
    .some((call) =>
      scopesOfCall(call, analyseReading(call)).every((scope) => isGranted(scope, grant)),
    );
}

/** Decides one tool call: read it, resolve it, apply the rules, weigh the grant. It changes nothing. */
export function verdictOn(call: ToolCall, grant: Grant, places: Places, own?: OwnFiles): Verdict {
  if (grant.narrowing.toolless) return denial('tool_not_listed', 'this run has no tools.');
  const reading = readToolCall(call.tool, call.args);
  const verdicts = (reading.relayed.length > 0 ? reading.relayed : [reading]).map((each) =>
    weigh(resolveCall(each, call, places), call, grant, places, own),
  );
  const permits = verdicts.filter((verdict) => verdict.allowed);
  return verdicts.find((verdict) => !verdict.allowed) ?? together(permits);
}

function weigh(
  resolved: ResolvedCall,
  call: ToolCall,
  grant: Grant,
  places: Places,
  own?: OwnFiles,
): Verdict {
  const { reading, reads, writes, isRemote } = resolved;
  if (reading.tool?.asks && !grant.attended) {
    const message = 'nobody can answer during this run. Decide, and say what you assumed.';
    return denial('nobody_to_ask', message);
  }
  const analysis = analyseReading(
    reading,
    (written) => !isRemote && resolved.locate(written).every((path) => own?.has(path)),
  );
  const rulings = rulingsOn(resolved, analysis, places);
  const refusal = rulings.find((ruling) => ruling.kind === 'refused');
  if (refusal) return refusal.denial;

  const scopes = inTableOrder([
    ...scopesOfCall(reading, analysis),
    ...rulings.flatMap((ruling) => (ruling.kind === 'needs' ? ruling.scope : [])),
  ]);
  const missing = scopes.filter((scope) => !isGranted(scope, grant));
  if (missing.length > 0) {
    const needs = missing.map((scope) => `${scope} (${obstaclesOf(scope, grant)})`).join(' and ');
    return { ...denial('scope_not_granted', `this call needs ${needs}.`), scopes: missing };
  }
  if (reading.isForeign && !isToolListed(reading.name, grant)) {
    return {
      ...denial('tool_not_listed', `${reading.name} is not among this run's tools.`),
      scopes,
    };
  }
  // A command's hosts are the sandbox's to judge. Web tools run in Hermes's own process.
  const host = reading.urls
    .filter((url) => !isPublished(url, places.published))
    .map((url) => (URL.canParse(url) ? new URL(url).hostname : ''))
    .find((each) => each && !isHostListed(each, grant));
  if (host) return { ...denial('host_not_listed', `${host} is not among this run's hosts.`), host };
  const outside = rulings.find((ruling) => ruling.kind === 'outside');
  if (outside) return outside.denial;

  const targets = isRemote ? [] : [...writes, ...analysis.targets.flatMap(resolved.locate)];
  const backend = isRemote ? [call.backendHost ?? call.backend] : [];
  const { contacts, changes } = systemsOf(reading, analysis);
  return {
    allowed: true,
    scopes,
    reads,
    writes,
    targets,
    contacts: [...contacts, ...backend],
    changes,
  };
}

function together(permits: readonly Permit[]): Permit {
  const all = (list: Exclude<keyof Permit, 'allowed' | 'scopes'>): string[] => [
    ...new Set(permits.flatMap((permit) => permit[list])),
  ];
  return {
    allowed: true,
    scopes: inTableOrder(permits.flatMap(({ scopes }) => scopes)),
    reads: all('reads'),
    writes: all('writes'),
    targets: all('targets'),
    contacts: all('contacts'),
    changes: all('changes'),
  };
}

function scopesOfCall({ tool, reads }: CallReading, analysis: ToolCallAnalysis): Scope[] {
  const scopes = scopesOf(analysis);
  return tool?.looksUp || reads.length > 0 ? ['filesystem:read', ...scopes] : scopes;
}

function systemsOf(
  { name, isForeign }: CallReading,
  { effects, hosts }: ToolCallAnalysis,
): Pick<Permit, 'contacts' | 'changes'> {
  // What an MCP or plugin tool does is unknown, so it counts as a change.
  if (isForeign) return { contacts: [name], changes: [name] };
  const named = hosts.map((host) => host.name);
  const reached = (kinds: readonly string[]): string[] =>
    effects
      .filter(({ kind, confidence }) => kinds.includes(kind) && confidence !== 'low')
      .flatMap(({ service }) => (named.length > 0 ? named : (service ?? `unnamed, by ${name}`)));
  return {
    contacts: reached(['network', 'package_install', 'remote_mutation']),
    changes: reached(['remote_mutation']),
  };
}

function obstaclesOf(scope: Scope, grant: Grant): string {
  return obstaclesTo(scope, grant)
    .map((obstacle) => OBSTACLE_WORDS[obstacle])
    .join(', ');
}

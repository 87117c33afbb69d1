import type { Scope, ToolCallAnalysis } from '@ouroboros-hermes/hermes-parse';
import type { HermesTool } from '@ouroboros-hermes/hermes-parse/internal';
import { commandRules, locatorIn } from './command-rules.ts';
import { hostPath, namedPaths, remotePath, stringsIn } from './named-paths.ts';
import { readingDenial, searchingDenial, writingRule } from './path-rules.ts';
import { isInPrivateTmp, type Places } from './places.ts';
import type { Denial, ToolCall } from './verdict.ts';

/** These run wherever the terminal does. Other tools open their files in Hermes's own process. */
const FOLLOW_THE_BACKEND = new Set(['file', 'terminal', 'code_execution']);

interface PathFindings {
  reads: string[];
  writes: string[];
  /** Objections, and further scopes. */
  rules: (Denial | Scope | undefined)[];
}

/** Where the paths in a call lead, and what the rules say of them. */
export function examinePaths(
  call: ToolCall,
  tool: HermesTool | undefined,
  analysis: ToolCallAnalysis,
  places: Places,
): PathFindings {
  if (!tool) return { reads: [], writes: [], rules: [] };
  const named = namedPaths(call, tool);
  if (isRemote(call, tool)) {
    const locate = (path: string): string => remotePath(path, call);
    return { reads: named.reads.map(locate), writes: named.writes.map(locate), rules: [] };
  }
  const locate = (written: string): string => argumentPath(written, call, tool, places);
  const reads = named.reads.map(locate);
  const writes = named.writes.map(locate);
  const commands = stringsIn(call.args, [tool.command, tool.code]);
  const rules = [
    ...reads.map((path) => readingDenial(path, places)),
    ...reads.map((path) =>
      call.tool === 'search_files' ? searchingDenial(path, places) : undefined,
    ),
    ...writes.map((path) => writingRule(path, places)),
    ...commands.flatMap((text) => commandRules(text, analysis, inWorkdir(call, tool), places)),
  ];
  return { reads, writes, rules };
}

/** Gives the places on this machine that a path in the call may mean. */
export function locatorOf(
  call: ToolCall,
  tool: HermesTool | undefined,
  places: Places,
): ((written: string) => string[]) | undefined {
  if (!tool || isRemote(call, tool)) return undefined;
  const [command] = stringsIn(call.args, [tool.command, tool.code]);
  return command === undefined
    ? (written) => [argumentPath(written, call, tool, places)]
    : locatorIn(command, inWorkdir(call, tool));
}

export function isRemote({ backend }: ToolCall, { toolset }: HermesTool): boolean {
  return backend !== 'local' && FOLLOW_THE_BACKEND.has(toolset);
}

function argumentPath(written: string, call: ToolCall, tool: HermesTool, places: Places): string {
  const path = hostPath(written, call);
  const isPrivate = tool.toolset === 'file' && isInPrivateTmp(path, places);
  return isPrivate ? hostPath(path.replace('/tmp', places.temporary), call) : path;
}

function inWorkdir(call: ToolCall, tool: HermesTool): ToolCall {
  const [workdir = '.'] = stringsIn(call.args, [tool.workdir]);
  return { ...call, cwd: hostPath(workdir, call) };
}

import type { ToolCallAnalysis } from '@ouroboros-hermes/hermes-parse';
import { commandRulings } from './command-rules.ts';
import { gitFilesAmong } from './git-files.ts';
import { pathRefusal, readingRulings, searchingRulings, writingRulings } from './path-rules.ts';
import type { Places } from '../places.ts';
import type { ResolvedCall } from './resolve.ts';
import { denial, type Ruling } from '../../terms/verdict.ts';

/** Hermes writes a resolved path back into the patch, where these would make it another header. */
const BREAKS_A_HEADER = /\p{Cc}|->|\s$/u;

/** All that the rules say of a call, whatever the grant. */
export function rulingsOn(
  call: ResolvedCall,
  analysis: ToolCallAnalysis,
  places: Places,
): Ruling[] {
  const { name, administers } = call.reading;
  if (administers) {
    const message = `this call of ${name} works on Hermes's own settings, plugins, servers or vault, which no grant lets the agent do.`;
    return [{ kind: 'refused', denial: denial('protected_command', message) }];
  }
  const option = operandsOf(call.reading).find((text) => text.startsWith('-'));
  if (option) {
    const message = `${option} would be taken for a program's option. Start a path with ./ and a pattern with [-].`;
    return [{ kind: 'refused', denial: denial('protected_command', message) }];
  }
  if (call.isRemote) return [];
  return [
    ...call.reads.flatMap((path) => readingRulings(path, places)),
    ...call.searched.flatMap((folder) => searchingRulings(folder, places)),
    ...call.writes.flatMap((path) => writingRulings(path, places)),
    ...gitFilesAmong(call.writes, places).map((path) =>
      pathRefusal(path, 'tells git what to run, so no file tool may change it. Use git itself.'),
    ),
    ...call.patched
      .filter((path) => BREAKS_A_HEADER.test(path))
      .map((path) => pathRefusal(path, 'cannot be named safely in a patch. Use write_file.')),
    ...call.commands.flatMap((command) => commandRulings(command, call, analysis, places)),
  ];
}

/** What the file tools hand to rg, grep, find or sed with no `--` before it. `rg --pre` runs a program. */
function operandsOf({
  tool,
  pattern,
  search,
  reads,
  writes,
  patch,
}: ResolvedCall['reading']): string[] {
  if (tool?.toolset !== 'file') return [];
  const patched = patch.flatMap((step) =>
    step.kind === 'move' ? [step.path, step.to] : step.path,
  );
  return [
    pattern ?? [],
    search ? [search.path, ...search.parts] : [],
    reads,
    writes,
    patched,
  ].flat();
}

import { SPACES, strip } from './python-text.ts';

export type PatchOperation =
  { kind: 'add' | 'update' | 'delete'; path: string } | { kind: 'move'; path: string; to: string };

const GAP = `[${SPACES}]`;
const INK = `[^${SPACES}]`;
const HEADER = new RegExp(`^\\*{3}${GAP}*(Add|Update|Delete|Move)${GAP}+File:(.*)`, 's');
const KINDS = { Add: 'add', Update: 'update', Delete: 'delete' } as const;
/** Before it parses a patch, Hermes 0.21 and later put such a header on one line. */
const SPREAD_MOVE = new RegExp(
  `(?<=^|\\n)(\\*{3}${GAP}*Move${GAP}+File:${GAP}*)` +
    // What it takes for the source may be one blank.
    `(?:(${INK}[^\\n]*?)(?<=${INK})${GAP}*|(?!\\n)${GAP}\\n*)->${GAP}*([^\\n]+)`,
  'g',
);

/**
 * Every operation that some release of Hermes finds in a patch. Releases differ on where a patch
 * begins and ends, so a header counts wherever it stands.
 */
export function readPatch(patch: string): PatchOperation[] {
  const lines = [patch, patch.replace(SPREAD_MOVE, '$1$2 -> $3')].flatMap((text) =>
    text.split('\n'),
  );
  const operations = lines.flatMap(operationOn);
  return [...new Map(operations.map((each) => [JSON.stringify(each), each])).values()];
}

function operationOn(line: string): PatchOperation[] {
  const [, verb, rest = ''] = HEADER.exec(line) ?? [];
  const path = strip(rest);
  if (path === '') return [];
  if (verb !== 'Move') return [{ kind: KINDS[verb as keyof typeof KINDS], path }];
  const arrow = path.indexOf('->', 1);
  const to = strip(path.slice(arrow + 2));
  return arrow < 0 || to === '' ? [] : [{ kind: 'move', path: strip(path.slice(0, arrow)), to }];
}

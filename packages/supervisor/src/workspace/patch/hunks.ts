import { structuredPatch, type StructuredPatchHunk } from 'diff';

/** The search for the shortest diff is quadratic, and these bound it. */
const MOST_EDITS = 4000;
const PATIENCE_MILLISECONDS = 5000;

/** Compares the texts of one patch. Where that takes too long, all of a text is shown as replaced. */
export class HunkFinder {
  #patience = PATIENCE_MILLISECONDS;

  between(before: string, after: string): StructuredPatchHunk[] {
    if (before === after) return [];
    const begun = performance.now();
    const options = { context: 3, maxEditLength: MOST_EDITS, timeout: this.#patience };
    const isWorthIt = before !== '' && after !== '' && this.#patience > 0;
    const found = isWorthIt ? structuredPatch('', '', before, after, '', '', options) : undefined;
    this.#patience -= performance.now() - begun;
    return found?.hunks ?? [replacement(before, after)];
  }
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const [removed, added] = [side('-', before), side('+', after)];
  return {
    oldStart: 1,
    oldLines: removed.count,
    newStart: 1,
    newLines: added.count,
    lines: [...removed.lines, ...added.lines],
  };
}

function side(sign: string, text: string): { count: number; lines: string[] } {
  const lines = text.split('\n').map((line) => sign + line);
  if (lines.at(-1) === sign) return { count: lines.length - 1, lines: lines.slice(0, -1) };
  return { count: lines.length, lines: [...lines, '\\ No newline at end of file'] };
}

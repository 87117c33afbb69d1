import { DOUBTS } from './doubts.ts';
import type { Site } from './site.ts';

const COMMENT = /^\s*(?:#|\/\/|--)\s*(.{0,200})/;
const BAD_EXAMPLE = /^(?:❌|✗|🚫|(?:bad|wrong|incorrect|never|don'?t do|do not|avoid)\b)/iu;

/** Finds the line of an offset, in a text that starts on `firstLine`. */
export function lineFinder(text: string, firstLine: number): (offset: number) => number {
  let breaks: number[] | undefined;
  return (offset) => {
    // Most texts hold no finding, and so are never asked for a line.
    breaks ??= lineBreaksOf(text);
    let low = 0;
    let high = breaks.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return firstLine + low;
  };
}

function lineBreaksOf(text: string): number[] {
  const breaks: number[] = [];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) breaks.push(at);
  return breaks;
}

export type Locate = (from: number, to: number) => Site;

/** Turns ranges of some code into sites. In a fence, a comment can mark a bad example. */
export function locator(source: string, site: Site): Locate {
  const lineAt = lineFinder(source, 0);
  let forbidden: ReadonlySet<number> | undefined;
  return (from, to) => {
    if (site.place.context === 'fence') forbidden ??= badExampleLines(source);
    const line = lineAt(from);
    return site
      .at(site.place.line + line, source.slice(from, to))
      .doubting(forbidden?.has(line) && DOUBTS.forbidden);
  };
}

/** The lines from a comment such as `# Wrong` to the next comment or empty line. */
function badExampleLines(source: string): Set<number> {
  const lines = new Set<number>();
  if (!/❌|✗|🚫|bad|wrong|incorrect|never|don'?t|do not|avoid/i.test(source)) return lines;
  let bad = false;
  source.split('\n').forEach((text, line) => {
    const comment = COMMENT.exec(text)?.[1];
    if (comment !== undefined) bad = BAD_EXAMPLE.test(comment);
    else if (text.trim() === '') bad = false;
    else if (bad || /(?:#|\/\/) ?(?:❌|WRONG|BAD|NEVER)/u.test(text)) lines.add(line);
  });
  return lines;
}

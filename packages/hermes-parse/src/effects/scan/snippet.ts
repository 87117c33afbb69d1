import { LIMITS } from '../../limits.ts';
import { maskSecrets } from '../../secrets/index.ts';

const SNIPPET_LENGTH = 160;
/** Far more than is ever shown, so that no secret is cut in two before it is masked. */
const MASKED_LENGTH = 8000;
const WHITE_SPACE = /(?:\\\n|\s){2,}|\\\n|[^\S ]/g;

/** The start of a text as one short line, its secrets masked. */
export function shownSnippet(text: string): string {
  return shown(text, SNIPPET_LENGTH);
}

/** The same at length, for a snippet that was cut. */
export function shownInFull(text: string): string {
  return shown(text, LIMITS.evidenceCharacters);
}

function shown(text: string, length: number): string {
  // Enough to fill the line once white space is squeezed out.
  const readLength = Math.min(length * 4, MASKED_LENGTH / 2);
  const lineEnd = text.indexOf('\n', readLength);
  const whole = text.slice(0, Math.min(lineEnd < 0 ? Infinity : lineEnd, MASKED_LENGTH));
  const masked = maskSecrets(whole);
  const line = masked.slice(0, readLength).replace(WHITE_SPACE, ' ').trim();
  const isWhole =
    line.length <= length && masked.length <= readLength && whole.length === text.length;
  return isWhole ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

import { maskSecrets } from '../../secrets/index.ts';

const SHOWN_LENGTH = 160;
/** Enough to fill a snippet once white space is squeezed out. */
const READ_LENGTH = SHOWN_LENGTH * 4;
/** Far more than a snippet shows, so that no secret is cut in two before it is masked. */
const MASKED_LENGTH = 8000;
const WHITE_SPACE = /(?:\\\n|\s){2,}|\\\n|[^\S ]/g;

/** The start of a text as one short line, its secrets masked. */
export function shownSnippet(text: string): string {
  const lineEnd = text.indexOf('\n', READ_LENGTH);
  const whole = text.slice(0, Math.min(lineEnd < 0 ? Infinity : lineEnd, MASKED_LENGTH));
  const line = maskSecrets(whole).slice(0, READ_LENGTH).replace(WHITE_SPACE, ' ').trim();
  if (line.length <= SHOWN_LENGTH) return line;
  return `${line.slice(0, SHOWN_LENGTH - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

import { matchesOf } from '../../matches.ts';
import { HOSTILITY } from '../rules/hostility.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';

/** Zero-width and direction marks, variation selectors and tag characters. */
const INVISIBLE_RUN =
  /(?:[\u200b-\u200d\u202a-\u202e\u2060-\u2069\ufeff]|[\ufe00-\ufe0f]|\udb40[\udc00-\uddef]){1,400}/g;
const TAG = /[\u{e0020}-\u{e007e}]/gu;
const TAG_OFFSET = 0xe0000;
/** The flags of England, Scotland and Wales are a black flag, five tags and a closing tag. */
const FLAG = /^\u{1f3f4}[\u{e0061}-\u{e007a}]{5}\u{e007f}$/u;
/** Emoji and joined scripts put up to three in a row. */
const LONGEST_ORDINARY_RUN = 3;

/** Invisible text, reversed text and split words. Emoji and right-to-left writing are ordinary. */
export function noteHiddenUnicode(text: string, file: Site): void {
  const lineAt = lineFinder(text, 1);
  for (const { 0: run, index } of matchesOf(INVISIBLE_RUN, text)) {
    const before = text.slice(Math.max(0, index - 2), index);
    if (!hides(run, before, text.charAt(index + run.length))) continue;
    file.at(lineAt(index), describe(run)).hostile(HOSTILITY.unicode);
  }
}

function hides(run: string, before: string, after: string): boolean {
  if (FLAG.test(before + run)) return false;
  if (Array.from(run).length > LONGEST_ORDINARY_RUN) return true;
  if (/[\u202e\u{e0000}-\u{e007f}]/u.test(run)) return true;
  return /[a-z]$/i.test(before) && /[a-z]/.test(after);
}

function describe(run: string): string {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  const spelled = run.match(TAG)?.map((tag) => (tag.codePointAt(0) ?? 0) - TAG_OFFSET);
  if (spelled) return `invisible text: ${String.fromCodePoint(...spelled)}`;
  const names = codes.map((code) => `U+${code.toString(16).toUpperCase()}`);
  return `invisible characters: ${names.join(' ')}`;
}

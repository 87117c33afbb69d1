// Controls, line separators, bidirectional overrides, zero-width marks, tags and lone surrogates.
export const HIDDEN =
  /[^\P{Cc}\n\t]|[\p{Cs}\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff\u{e0000}-\u{e007f}]/gu;
/** Holds all of those, and is much quicker to look for. */
const SUSPECT = /[^ -~\n\t\u00a0-\u200a\u2010-\u2027\u2070-\ud7ff\ue000-\ufefe]+/g;

/** Spells out every character that could steer a terminal or hide text. Lines and tabs stay. */
export function printable(text: string): string {
  return text.replace(SUSPECT, (run) => run.replace(HIDDEN, escapeUnits));
}

/** As `printable`, on one line. */
export function printableLine(text: string): string {
  return printable(text.replace(/\r\n|[\n\t]/g, ' '));
}

/** `\uXXXX` for each UTF-16 unit, which JSON reads back as the same text. */
function escapeUnits(character: string): string {
  return character
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
}

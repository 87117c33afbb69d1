// Hermes reads a call with Python, whose idea of white space and of JSON is not JavaScript's.

/** What `\s` and `strip` take in Python, as the inside of a character class. */
export const SPACES = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;

const CONTENT = new RegExp(`[^${SPACES}](?:.*[^${SPACES}])?`, 's');
const WORD = new RegExp(`[^${SPACES}]+`, 'g');
/** Python's JSON has three constants more. */
const STRING_OR_CONSTANT = /("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/gs;

export function strip(text: string): string {
  return CONTENT.exec(text)?.[0] ?? '';
}

export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** The list or object that a text spells in JSON, or else the value as it came. */
export function decoded(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  const text = strip(value);
  if (!/^[[{]/.test(text)) return value;
  const json = text.replace(STRING_OR_CONSTANT, (_, quoted = 'null') => quoted);
  try {
    return JSON.parse(json);
  } catch {
    return value;
  }
}

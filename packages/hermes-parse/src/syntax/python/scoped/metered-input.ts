import { LIMITS } from '../../../limits.ts';
import type { Input } from '@lezer/common';

const CHUNK = 1024;

/**
 * Source text for Lezer that throws a `RangeError` once it has been read too often. While it
 * recovers from errors, Lezer can scan to the end of a long line again for every token.
 */
export function meteredInput(source: string): Input {
  let allowance = LIMITS.pythonRereads * (source.length / CHUNK + 1);
  return {
    length: source.length,
    lineChunks: false,
    read: (from, to) => source.slice(from, to),
    chunk(from) {
      allowance -= 1;
      if (allowance < 0) throw new RangeError('The parser has read the text too often.');
      return source.slice(from, from + CHUNK);
    },
  };
}

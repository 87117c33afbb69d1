import { readFileSync, statSync } from 'node:fs';
import { messageOf, systemErrorCode } from '../errors.ts';

export type Decode = (bytes: Uint8Array) => { text: string };

/** The text of a file that the user named. */
export function readInput(
  path: string,
  decode: Decode,
  unreadable: (cause: string) => Error,
): string {
  try {
    if (!statSync(path).isFile()) throw new Error('it is not a regular file');
    const { text } = decode(readFileSync(path));
    if (text.includes('\0')) throw new Error('it is binary, or UTF-16 without a byte order mark');
    return text;
  } catch (error) {
    throw unreadable(systemErrorCode(error) === 'ENOENT' ? 'it does not exist' : messageOf(error));
  }
}

import { readFileSync, statSync } from 'node:fs';
import { messageOf, systemErrorCode } from '@ouroboros-hermes/core/internal';
import { decodeText } from '@ouroboros-hermes/hermes-parse/internal';

/** The text of a file that the user named, in UTF-8 or as its byte order mark says. */
export function readInput(path: string, unreadable: (cause: string) => Error): string {
  try {
    if (!statSync(path).isFile()) throw new Error('it is not a regular file');
    const { text } = decodeText(readFileSync(path));
    if (text.includes('\0')) throw new Error('it is binary, or UTF-16 without a byte order mark');
    return text;
  } catch (error) {
    throw unreadable(systemErrorCode(error) === 'ENOENT' ? 'it does not exist' : messageOf(error));
  }
}

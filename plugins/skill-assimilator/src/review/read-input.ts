import { readFileSync, statSync } from 'node:fs';
import { messageOf, systemErrorCode } from '@ouroboros-hermes/core/internal';
import { decodeText } from '@ouroboros-hermes/hermes-parse/internal';

/** The text of a file that the user named, in whatever encoding their shell or editor gave it. */
export function readInput(path: string, unreadable: (cause: string) => Error): string {
  try {
    if (!statSync(path).isFile()) throw new Error('it is not a regular file');
    return decodeText(readFileSync(path)).text;
  } catch (error) {
    throw unreadable(systemErrorCode(error) === 'ENOENT' ? 'it does not exist' : messageOf(error));
  }
}

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { CommandError, messageOf } from '../errors.ts';
import { type Handoff, HANDOFF_VERSION, handoffSchema } from '../formats/handoff.ts';
import { assertReadableVersion } from '../formats/version.ts';
import { HANDOFF_FILE } from './handoff-folder.ts';

/** Reads a folder's `handoff.json`. Unknown keys are ignored; a newer major version is refused. */
export function readHandoff(folder: string): Handoff {
  const file = join(folder, HANDOFF_FILE);
  const unreadable = (cause: string): CommandError =>
    Object.assign(
      new CommandError(
        'handoff_unreadable',
        `${file} is not a handoff: ${cause}\nName a folder that was written with --out.`,
      ),
      { cause },
    );

  let document: unknown;
  try {
    if (!statSync(file).isFile()) throw new Error('it is not a regular file');
    // The decoder drops the BOM that an editor may have added.
    document = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw unreadable(messageOf(error));
  }
  assertReadableVersion(document, file, HANDOFF_VERSION);
  const parsed = handoffSchema.safeParse(document);
  if (!parsed.success)
    throw unreadable(z.prettifyError(parsed.error).split('\n').slice(0, 2).join(' '));
  return parsed.data;
}

import { dirname, join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { reviewsNamedIn } from '@ouroboros-hermes/core/formats/review-line';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import { isFile } from '@ouroboros-hermes/supervisor/system/files';

/**
 * A Seed names its handoff where that was written. If it has moved, its commands are still typed
 * in it or among its drafts, so the prompt is led there.
 */
export function ledToHandoff(prompt: string, typedIn: string): string {
  const old = reviewsNamedIn(prompt)[0]?.folder;
  if (old === undefined || isHandoff(old)) return prompt;
  const moved = [typedIn, dirname(typedIn)].find(
    (folder) => isHandoff(folder) && reviewsNamedIn(readHandoff(folder).goal)[0]?.folder === old,
  );
  if (moved === undefined) {
    const message = `The Seed's handoff is not at ${old}. If it has moved, type the command in its folder.`;
    throw new CommandError('handoff_unreadable', message);
  }
  return prompt
    .split(JSON.stringify(old))
    .map((part) => part.split(`${old}/`).join(`${moved}/`))
    .join(JSON.stringify(moved));
}

function isHandoff(folder: string): boolean {
  return isFile(join(folder, 'handoff.json'));
}

import { dirname, join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { reviewsNamedIn } from '@ouroboros-hermes/core/formats/review-line';
import { type Host, resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import { isFile } from '@ouroboros-hermes/supervisor/system/files';
import { realPath } from '@ouroboros-hermes/supervisor/system/real-path';

/**
 * The prompt, with its handoff named where that is now. One that has moved is found because
 * its commands are typed in it, or among its drafts.
 */
export function ledToHandoff(prompt: string, typedIn: string, host: Host): string {
  const named = reviewsNamedIn(prompt)[0]?.folder;
  if (named === undefined) return prompt;
  const written = realPath(resolveUserPath(named, host));
  const isTheOne = (each: string): boolean =>
    isHandoff(each) && reviewsNamedIn(readHandoff(each).goal)[0]?.folder === named;
  const folder = isHandoff(written) ? written : [typedIn, dirname(typedIn)].find(isTheOne);
  if (folder === undefined) {
    const message = `The Seed's handoff is not at ${named}. If it has moved, type the command in its folder.`;
    throw new CommandError('handoff_unreadable', message);
  }
  return prompt
    .split(JSON.stringify(named))
    .map((part) => part.split(`${named}/`).join(`${folder}/`))
    .join(JSON.stringify(folder));
}

function isHandoff(folder: string): boolean {
  return isFile(join(folder, 'handoff.json'));
}

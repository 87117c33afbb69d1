import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { tryLock } from '../session/store/lock.ts';
import { isFolder } from '../system/files.ts';
import { waitUntil } from '../system/processes/wait.ts';
import type { ScheduleFolder } from './folder.ts';

const PATIENCE_MILLISECONDS = 45_000;

/** Does `work` as the one process that may change a schedule. None holds that for a whole run. */
export async function exclusively<Result>(
  folder: ScheduleFolder,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let release: (() => void) | undefined;
  await waitUntil(() => Boolean((release = tryLock(folder.path('locks')))), PATIENCE_MILLISECONDS);
  if (!release) {
    const message = `Another command is working on schedule ${folder.id}. Try again.`;
    throw new CommandError('schedule_busy', message, EXIT.failed);
  }
  try {
    return await work();
  } finally {
    // The work may have been to remove it.
    if (isFolder(folder.path('locks'))) release();
  }
}

import { CommandError, EXIT, messageOf, systemErrorCode } from '@ouroboros-hermes/core/errors';

/** What the file system refuses in the state folder is the user's to mend, and no bug of ours. */
export function blameState(error: unknown, stateDir: string): unknown {
  if (!systemErrorCode(error)) return error;
  const { path, dest, code } = error as NodeJS.ErrnoException & { dest?: string };
  // A failed write names no path.
  const isFull = code === 'ENOSPC' || code === 'EDQUOT';
  if (!isFull && !(dest ?? path)?.startsWith(stateDir)) return error;
  return new CommandError(
    'state_unusable',
    `Cannot use the runner's state in ${stateDir}: ${messageOf(error)}\nMend that, or name another folder with --state-dir.`,
    EXIT.failed,
  );
}

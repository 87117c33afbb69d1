import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { lockHolder, tryLock } from '../../session/store/lock.ts';
import { listSessions, type Session } from '../../session/store/store.ts';
import { isInside } from '../../system/real-path.ts';
import type { SessionChanges } from '../changes/session-changes.ts';
import { rootsInUse } from '../snapshot/baseline.ts';

/** Runs an undo while no agent can write its paths, since one could swap a folder for a link. */
export function exclusively<Result>(
  session: Session,
  { changes }: SessionChanges,
  stopCommand: (id: string) => string,
  action: () => Result,
): Result {
  const rival = listSessions(session.stateDir).find(
    (other) =>
      rootsInUse(other).some((root) => changes.some(({ path }) => isInside(path, root))) &&
      lockHolder(other.path('locks')),
  );
  const release = !rival && tryLock(session.path('locks'));
  if (!release) {
    throw new CommandError(
      'session_busy',
      rival
        ? `Session ${rival.id} is running, and can write the same files. Wait for it, or stop it: ${stopCommand(rival.id)}`
        : `Another command is working on session ${session.id}. Try again once it has ended.`,
      EXIT.failed,
    );
  }
  try {
    return action();
  } finally {
    release();
  }
}

import { existsSync, readFileSync } from 'node:fs';
import { lockHolder } from '../session/store/lock.ts';
import { Session } from '../session/store/store.ts';
import { type ScheduleFolder, scheduleFolders } from './folder.ts';
import type { Progress } from './formats.ts';

// This runs every minute, so it loads no schema and reads one small file for each schedule.

/** The schedules that are due, or whose last run has yet to be started or wound up. */
export function foldersWithWork(stateDir: string, now: Date): ScheduleFolder[] {
  return scheduleFolders(stateDir).filter((folder) => hasWork(folder, now));
}

function hasWork(folder: ScheduleFolder, now: Date): boolean {
  try {
    const { firing, next_run } = JSON.parse(
      readFileSync(folder.path('progress'), 'utf8'),
    ) as Progress;
    if (firing) return !isRunning(folder.stateDir, firing.session_id);
    return next_run !== null && Date.parse(next_run) <= now.getTime();
  } catch {
    // No tick can mend it. `list`, `status` and `doctor` name it.
    return false;
  }
}

/** A supervisor that hangs has lost its Hermes, and waits for someone to wind it up. */
export function isRunning(stateDir: string, sessionId: string): boolean {
  const session = new Session(stateDir, sessionId);
  return lockHolder(session.path('locks')) !== undefined && !existsSync(session.path('hungMarker'));
}

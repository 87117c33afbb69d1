import { readFileSync } from 'node:fs';
import { type ScheduleFolder, scheduleFolders } from './folder.ts';
import type { Progress } from './formats.ts';

// This runs every minute, so it loads next to nothing and reads one small file for each schedule.

/** The schedules that are due, or whose last run has yet to be started or wound up. */
export async function foldersWithWork(stateDir: string, now: Date): Promise<ScheduleFolder[]> {
  const folders = [];
  for (const folder of scheduleFolders(stateDir)) {
    const { firing, next_run } = glanceAt(folder);
    const hasWork = firing
      ? !(await import('./running.ts')).isRunning(stateDir, firing.session_id)
      : Date.parse(next_run ?? '') <= now.getTime();
    if (hasWork) folders.push(folder);
  }
  return folders;
}

function glanceAt(folder: ScheduleFolder): Partial<Progress> {
  try {
    return Object(JSON.parse(readFileSync(folder.path('progress'), 'utf8'))) as Partial<Progress>;
  } catch {
    // No tick can mend it. `list`, `status` and `doctor` name it.
    return {};
  }
}

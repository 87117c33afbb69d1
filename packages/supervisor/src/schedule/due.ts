import { readFileSync } from 'node:fs';
import { type ScheduleFolder, scheduleFolders } from './folder.ts';
import type { Progress } from './formats.ts';

// This runs every minute, so it loads next to nothing and reads one small file for each schedule.

/** The schedules that are due, or whose last run has yet to be started or wound up. */
export async function foldersWithWork(stateDir: string, now: Date): Promise<ScheduleFolder[]> {
  const folders = [];
  for (const folder of scheduleFolders(stateDir)) {
    const progress = glanceAt(folder);
    if (isHeld(progress) && (await import('./pause.ts')).isStillPaused(folder)) continue;
    const { firing, next_run } = progress;
    const hasWork = firing
      ? !(await import('./running.ts')).isRunning(stateDir, firing.session_id)
      : Date.parse(next_run ?? '') <= now.getTime();
    if (hasWork) folders.push(folder);
  }
  return folders;
}

/** Whether `hermes pause` has held back the run that is next: nothing else leaves one due. */
export function isHeld({ history, firing, next_run }: Partial<Progress>): boolean {
  const last = Array.isArray(history) ? history.at(-1) : undefined;
  return (
    last?.kind === 'not_started' && !firing?.has_started && last.due === (firing?.due ?? next_run)
  );
}

function glanceAt(folder: ScheduleFolder): Partial<Progress> {
  try {
    return Object(JSON.parse(readFileSync(folder.path('progress'), 'utf8'))) as Partial<Progress>;
  } catch {
    // No tick can mend it. `list`, `status` and `doctor` name it.
    return {};
  }
}

import { isStopped } from '@ouroboros-hermes/hermes-parse/automations/jobs/job-context';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import { chooseRelease } from '@ouroboros-hermes/hermes-parse/home/choose-release';
import type { ScheduleFolder } from './folder.ts';
import type { ScheduleTerms } from './formats.ts';
import { homeOfStore } from './original.ts';
import { readSchedule } from './store.ts';

/** Whether `hermes pause` is in force in the job's home. */
export function isPaused({ original }: ScheduleTerms): boolean {
  const home = homeOfStore(original.store);
  if (home === undefined) return false;
  const reader = new GuardedReader(home);
  return isStopped(reader, home, chooseRelease(reader, home));
}

/** False on any doubt, so that a tick looks closer. */
export function isStillPaused(folder: ScheduleFolder): boolean {
  try {
    return isPaused(readSchedule(folder).terms);
  } catch {
    return false;
  }
}

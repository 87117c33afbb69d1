import { platformScope } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import { ungatedMode } from './configuration.ts';
import { type Grant, isGranted } from '../terms/grant.ts';
import { isInside, realPath } from '../system/real-path.ts';

interface Job {
  has_script: boolean;
  has_monitor: boolean;
  workdir: string;
  provider: string;
  platforms: string[];
}

/** This target hands the result, as a task, to a Hermes that has no gate. */
export const ANOTHER_HERMES = 'bot-chat';
export const TO_ANOTHER_HERMES = `it delivers to ${ANOTHER_HERMES}, a Hermes with no gate`;

export const HELD_BY_SCHEDULE = 'it is run by schedule';

/** Whether a schedule would run a job that a gateway skipped for this reason. */
export function isForSchedule(skipped: string | null): boolean {
  return skipped !== null && !skipped.startsWith(HELD_BY_SCHEDULE) && skipped !== TO_ANOTHER_HERMES;
}

/** Why a stored cron job may not run in a gateway with this grant, if so. */
export function reasonToSkip(
  job: Job,
  grant: Grant,
  workspace: readonly string[],
): string | undefined {
  if (!isGranted('hermes:cron', grant)) return 'hermes:cron is not granted';
  if (job.has_script) return 'its script would run past the gate';
  if (job.has_monitor) return 'its monitor would run past the gate';
  if (job.platforms.includes(ANOTHER_HERMES)) return TO_ANOTHER_HERMES;
  if (ungatedMode(job.provider)) return `the tools of ${job.provider} would run past the gate`;
  const isAtWork = (folder: string): boolean => isInside(realPath(job.workdir), realPath(folder));
  if (job.workdir !== '' && !workspace.some(isAtWork)) {
    return `it works in ${job.workdir}, outside the workspace`;
  }
  const closed = job.platforms.find((name) => !isGranted(platformScope(name), grant));
  return closed && `it delivers to ${closed}, which needs ${platformScope(closed)}`;
}

import { join } from 'node:path';
import { ScheduleFolder } from '../../schedule/folder.ts';
import type { HeldReview, JobPlan } from '../../terms/review.ts';
import type { LaunchRequest } from '../request.ts';
import { copiedScript } from './find-original.ts';
import { storedJob } from './stored-job.ts';

/** A reviewed job as the gate runs it, from the session's copy. */
export function jobPlanOf(
  {
    session,
    deliver,
    schedule,
    failure,
  }: Pick<LaunchRequest, 'session' | 'deliver' | 'schedule' | 'failure'>,
  { files }: HeldReview,
  { id, script }: NonNullable<HeldReview['job']>,
): JobPlan {
  const copy = session.path('reviewed');
  const { record, monitor } = storedJob(copy, id);
  const monitorScript = monitor?.kind === 'script' && copiedScript(monitor.source, files);
  return {
    record,
    script: script && join(copy, script),
    deliver,
    failure,
    scheduled: schedule && {
      monitor_script: monitorScript ? join(copy, monitorScript.path) : null,
      last_seen: new ScheduleFolder(session.stateDir, schedule.schedule_id).path('monitor'),
    },
  };
}

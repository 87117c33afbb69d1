import { join } from 'node:path';
import type { Handlers } from '../../gate/messages.ts';
import { HELD_BY_SCHEDULE, reasonToSkip } from '../../policy/stored-jobs.ts';
import { folderOfJob, isAdded } from '../../schedule/store.ts';
import type { Oversight } from '../oversight.ts';

/** Decides whether a job in Hermes's own store runs, be it due or asked for. */
export function storedJobHandlers(oversight: Oversight): Handlers<'job'> {
  const { plan, launch, recorder } = oversight;
  const workspace = [plan.settings.cwd, ...plan.settings.add_dirs];
  return {
    job({ job_id: id, name, starts, ...job }) {
      const grant = oversight.grant();
      if (!grant) return { allow: false };
      const store = join(oversight.places.home, 'cron', 'jobs.json');
      const schedule = folderOfJob(plan.stateDir, store, id);
      const skipped = isAdded(schedule)
        ? `${HELD_BY_SCHEDULE} ${schedule.id}`
        : (reasonToSkip(job, grant, workspace) ?? null);
      // A skipped job is due again at every tick.
      const isNews = skipped ? launch.gateway.jobs.get(id)?.skipped !== skipped : starts;
      const isRecorded =
        !isNews || recorder.record({ type: 'job_judged', id, name: recorder.line(name), skipped });
      return { allow: skipped === null && isRecorded };
    },
  };
}

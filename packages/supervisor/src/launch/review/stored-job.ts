import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Automation } from '@ouroboros-hermes/hermes-parse';
import { inspectAutomations } from '@ouroboros-hermes/hermes-parse/automations/inspect-automations';
import { fileText } from '../../system/files.ts';

/** Each of a store's schedules has a copy of it, and one command may go through them all. */
let last: { text: string; jobs: Automation[] } | undefined;

/** The jobs in the store of a copied home. */
export function storedJobs(home: string): Automation[] {
  const store = `${home}/cron/jobs.json`;
  const text = fileText(store);
  if (last?.text !== text) {
    const { automations } = inspectAutomations(store, { env: {} });
    last = { text, jobs: automations.filter(({ kind }) => kind === 'cron') };
  }
  return last.jobs;
}

export function storedJob(home: string, id: string): Automation {
  const [job, twin] = storedJobs(home).filter((each) => each.id === id);
  if (job && !twin) return job;
  throw new CommandError(
    'not_runnable',
    `${home}/cron/jobs.json holds ${job ? 'more than one' : 'no'} job with the id ${id}. Mend the store in Hermes, and import it again.`,
  );
}

import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Automation } from '@ouroboros-hermes/hermes-parse';
import { inspectAutomations } from '@ouroboros-hermes/hermes-parse/automations/inspect-automations';

/** A job in the store of a copied home. */
export function storedJob(home: string, id: string): Automation {
  const { automations } = inspectAutomations(`${home}/cron/jobs.json`, { env: {} });
  const [job, twin] = automations.filter((each) => each.kind === 'cron' && each.id === id);
  if (job && !twin) return job;
  throw new CommandError(
    'not_runnable',
    `${home}/cron/jobs.json holds ${job ? 'more than one' : 'no'} job with the id ${id}. Mend the store in Hermes, and import it again.`,
  );
}

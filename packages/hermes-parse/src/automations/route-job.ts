import { optionalText } from '../syntax/json/json-values.ts';
import type { Automation } from './automation.ts';

/** The job that a route's `cron_job` names: by its id, else by a name that only one has. */
export function jobFiredBy<Job extends Automation>(
  { firesJob }: Automation,
  jobs: readonly Job[],
): Job | undefined {
  if (firesJob === undefined) return undefined;
  const stored = jobs.filter(({ kind }) => kind === 'cron');
  const [named, second] = stored.filter(
    ({ record }) => optionalText(record['name'])?.toLowerCase() === firesJob.toLowerCase(),
  );
  return stored.find(({ id }) => id === firesJob) ?? (second ? undefined : named);
}

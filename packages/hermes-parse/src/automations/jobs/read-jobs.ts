import { sha256 } from '../../files/sha256.ts';
import type { HermesConfig } from '../../home/config.ts';
import type { JsonObject } from '../../syntax/yaml/node.ts';
import type { Automation } from '../automation.ts';
import { readJobDelivery } from '../delivery/job-delivery.ts';
import { isSet, optionalText, textOf, textsOf } from '../../syntax/json/json-values.ts';
import type { Clock } from '../schedule/clock.ts';
import { cannotTell, type Forecast, willNotFire } from '../schedule/forecast.ts';
import { readSchedule } from '../schedule/schedule.ts';
import { forecastJob, readRepeat } from './job-forecast.ts';
import { jobNotes } from './job-notes.ts';
import type { JobStore, StoredJob } from './job-store.ts';
import { scheduleNotes } from './schedule-notes.ts';

export interface JobContext {
  profile: string;
  clock: Clock;
  config: HermesConfig | undefined;
}

const NAME_LENGTH = 50;

export function readJobs(store: JobStore, { profile, clock, config }: JobContext): Automation[] {
  const seen = new Set<string>();
  return store.jobs.map((stored) => {
    const { record, line } = stored;
    const id = idOf(stored);
    const { schedule, trigger } = readSchedule(record);
    const { recipients, notes } = readJobDelivery(record);

    let forecast: Forecast = forecastJob(record, schedule, clock);
    if (store.fault)
      forecast = willNotFire('store_fault', `Hermes runs no job of its store: ${store.fault}`);
    else if (forecast.willFire && seen.has(id) && isSet(record['id']))
      forecast = cannotTell(
        'duplicate_id',
        'an earlier job has the same id, and Hermes books the runs of both to that one',
      );
    seen.add(id);

    const work = readWork(record);
    const label = work.prompt || work.skills[0] || work.script || id;
    const job: Automation = {
      kind: 'cron',
      id,
      name: optionalText(record['name']) ?? (shorten(label).trim() || 'cron job'),
      profile,
      file: store.file,
      line,
      record,
      leftOut: [],
      ...work,
      trigger,
      forecast,
      recipients,
      notes,
    };
    notes.push(...scheduleNotes(job, schedule, clock), ...jobNotes(job, config));
    return job;
  });
}

type Work = Pick<
  Automation,
  | 'prompt'
  | 'skills'
  | 'script'
  | 'noAgent'
  | 'toolsets'
  | 'contextFrom'
  | 'workdir'
  | 'model'
  | 'provider'
  | 'repeat'
>;

/** The fields that say what a run does. */
export function readWork(record: JsonObject): Work {
  return {
    prompt: textOf(record['prompt']),
    skills: textsOf(record['skills'] ?? record['skill']),
    script: isSet(record['script']) ? textOf(record['script']) : undefined,
    noAgent: isSet(record['no_agent']),
    toolsets: textsOf(record['enabled_toolsets']),
    contextFrom: textsOf(record['context_from']),
    workdir: optionalText(record['workdir']),
    model: optionalText(record['model']),
    provider: optionalText(record['provider']),
    repeat: readRepeat(record),
  };
}

/** Where Hermes would draw an id at random, ours comes from the job, so that it stays the same. */
function idOf({ record, key }: StoredJob): string {
  const given = [record['id'], record['job_id'], key].find(isSet);
  if (given !== undefined) return textOf(given);
  return `job-${sha256(JSON.stringify(record)).slice(0, 8)}`;
}

/** By code point, as Python counts. */
function shorten(label: string): string {
  return Array.from(label.slice(0, 2 * NAME_LENGTH))
    .slice(0, NAME_LENGTH)
    .join('');
}

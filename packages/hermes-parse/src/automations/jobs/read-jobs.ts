import type { HermesRelease } from '../../home/releases.ts';
import { sha256 } from '../../files/sha256.ts';
import type { JsonObject } from '../../syntax/yaml/node.ts';
import type { Automation } from '../automation.ts';
import { readJobDelivery } from '../delivery/job-delivery.ts';
import { isSet, optionalText, textOf, textsOf } from '../../syntax/json/json-values.ts';
import { PAST_DEPTH_LIMIT } from '../json-store.ts';
import { cannotTell, type Forecast, willNotFire } from '../schedule/forecast.ts';
import { readSchedule } from '../schedule/schedule.ts';
import { cronSetting, type JobContext } from './job-context.ts';
import { fieldNotes } from './job-fields.ts';
import { forecastJob } from './job-forecast.ts';
import { jobNotes } from './job-notes.ts';
import type { JobStore, StoredJob } from './job-store.ts';
import { programNotes } from './program-notes.ts';
import { readRepeat } from './repeat.ts';
import { scheduleNotes } from './schedule-notes.ts';

const NAME_LENGTH = 50;

export function readJobs(store: JobStore, context: JobContext): Automation[] {
  const { profile, release, config } = context;
  const seen = new Set<string>();
  return store.jobs.map((stored) => {
    const { record, line } = stored;
    const id = idOf(stored);
    const { schedule, trigger } = readSchedule(record, release);
    const { recipients, notes } = readJobDelivery(record, context);

    let forecast: Forecast = forecastJob(record, schedule, context);
    if (store.fault)
      forecast = willNotFire('store_fault', `Hermes runs no job of its store: ${store.fault}`);
    else if (forecast.willFire && store.isPartial) forecast = PAST_DEPTH_LIMIT;
    else if (forecast.willFire && config?.stopsHermes && !isSet(record['no_agent']))
      forecast = willNotFire(
        'config_rejected',
        'Hermes starts no agent while it rejects config.yaml',
      );
    else if (forecast.willFire && seen.has(id) && isSet(record['id']))
      forecast = cannotTell(
        'duplicate_id',
        'an earlier job has the same id, and Hermes books the runs of both to that one',
      );
    seen.add(id);

    const work = readWork(record, release);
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
      ...modelOf(work, context),
      trigger,
      forecast,
      recipients,
      notes,
    };
    notes.push(
      ...scheduleNotes(job, schedule, context),
      ...jobNotes(job, context),
      ...programNotes(job, release),
      ...fieldNotes(job, release),
    );
    return job;
  });
}

type Work = Pick<
  Automation,
  | 'prompt'
  | 'skills'
  | 'script'
  | 'monitor'
  | 'interpreter'
  | 'scriptFolder'
  | 'noAgent'
  | 'toolsets'
  | 'noTools'
  | 'contextFrom'
  | 'workdir'
  | 'model'
  | 'provider'
  | 'repeat'
>;

/** The fields that say what a run does. */
export function readWork(record: JsonObject, release: HermesRelease): Work {
  const { has } = release;
  const { enabled_toolsets: listed = null } = record;
  const noAgent = isSet(record['no_agent']);
  const workdir = optionalText(record['workdir']);
  return {
    prompt: textOf(record['prompt']),
    skills: textsOf(record['skills'] ?? record['skill']),
    script: isSet(record['script']) ? textOf(record['script']) : undefined,
    monitor: noAgent ? undefined : monitorOf(record),
    interpreter: optionalText(record['interpreter']),
    scriptFolder: has.scriptsInWorkdir ? workdir : undefined,
    noAgent,
    toolsets: textsOf(listed),
    noTools: (has.emptyToolsets && listed !== null && !isSet(listed)) || undefined,
    contextFrom: textsOf(record['context_from']),
    workdir,
    model: optionalText(record['model']),
    provider: optionalText(record['provider']),
    repeat: readRepeat(record, release),
  };
}

function monitorOf(record: JsonObject): Automation['monitor'] {
  const [script, url] = [record['monitor_script'], record['monitor_url']].map(optionalText);
  if (script) return { kind: 'script', source: script };
  return url ? { kind: 'url', source: url } : undefined;
}

function modelOf(
  { noAgent, model, provider }: Work,
  { config, release }: JobContext,
): Pick<Automation, 'model' | 'provider'> {
  if (noAgent || !release.has.jobModelSettings) return {};
  return {
    model: model ?? cronSetting(config, 'model'),
    provider: provider ?? cronSetting(config, 'model_provider'),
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

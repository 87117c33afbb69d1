import type { JsonObject } from '../../syntax/yaml/node.ts';
import { isObject, isSet, optionalText, textsOf } from '../../syntax/json/json-values.ts';
import type { Clock } from '../schedule/clock.ts';
import { cannotTell, type Forecast, willNotFire } from '../schedule/forecast.ts';
import { runAfter } from '../schedule/runs.ts';
import type { Schedule } from '../schedule/schedule.ts';
import { type Instant, MINUTE } from '../schedule/time-zone.ts';
import { parseTimestamp, resolveTimestamp } from '../schedule/timestamp.ts';
import type { JobContext } from './job-context.ts';
import { hasBrokenRepeat, readRepeat } from './repeat.ts';
import { storedRun } from './stored-run.ts';

/** A one-shot still fires this long after its time. */
const ONE_SHOT_GRACE = 2 * MINUTE;
const BROKEN_REPEAT = willNotFire(
  'invalid_repeat',
  'Hermes fails on its "repeat" before it starts the run',
);

/** What Hermes's scheduler would do with the job, were it left running from `clock.now`. */
export function forecastJob(record: JsonObject, schedule: Schedule, context: JobContext): Forecast {
  const { clock } = context;
  const halt = haltOf(record, context);
  if (halt) return halt;
  if (schedule.kind === 'broken') return willNotFire('invalid_schedule', schedule.cause);

  switch (schedule.kind) {
    case 'inert': {
      const stored = parseTimestamp(record['next_run_at']);
      return stored
        ? lastRun(resolveTimestamp(stored, clock.hostZone), schedule, clock)
        : willNotFire('invalid_schedule', schedule.cause);
    }
    case 'once':
      return forecastOneShot(record, schedule, context);
    case 'random':
      return { willFire: true };
    default:
      return forecastRecurring(record, schedule, context);
  }
}

function isEmptyJob(record: JsonObject): boolean {
  if (optionalText(record['script'])) return false;
  const skills = textsOf(record['skills'] ?? record['skill']);
  return isSet(record['no_agent']) || (!optionalText(record['prompt']) && skills.length === 0);
}

function haltOf(record: JsonObject, { release, isStopped }: JobContext): Forecast | undefined {
  const { state, schedule, workdir, repeat } = record;
  const { pauseMarkers } = release.has;
  const isDisabled = 'enabled' in record && !isSet(record['enabled']);
  if (state === 'completed' && (isDisabled || pauseMarkers))
    return willNotFire('completed', 'it has run, and is complete');
  if (isDisabled) return willNotFire('paused', 'it is paused');
  if (pauseMarkers && (optionalText(state) === 'paused' || isSet(record['paused_at'])))
    return willNotFire('paused', 'its "state" or "paused_at" marks it as paused');
  const recurs =
    isObject(schedule) && ['cron', 'interval'].some((kind) => kind === schedule['kind']);
  if (pauseMarkers && state === 'error' && !recurs)
    return willNotFire('failed', 'its state is "error", and it does not recur');
  if (isStopped)
    return willNotFire('paused', 'the ESTOP file stops all jobs, until `hermes resume` removes it');
  if (release.has.strictRepeat && isSet(repeat) && !isObject(repeat)) return BROKEN_REPEAT;
  if (!release.has.scriptsInWorkdir && isSet(workdir) && typeof workdir !== 'string')
    return willNotFire('invalid_workdir', 'its "workdir" is not text, which Hermes fails on');
  return undefined;
}

function forecastOneShot(
  record: JsonObject,
  schedule: Schedule & { kind: 'once' },
  { clock, release }: JobContext,
): Forecast {
  const { repeat, run_claim: claim } = record;
  const stored = parseTimestamp(record['next_run_at']);
  const { times = Infinity, completed } = readRepeat(record, release);
  if (completed >= times || (!stored && parseTimestamp(record['last_run_at'])))
    return willNotFire('completed', 'its one run has been made');
  const countless = isObject(repeat) && typeof repeat['times'] !== 'string' && times === Infinity;
  if (hasBrokenRepeat(record, release) && !countless) return BROKEN_REPEAT;

  const time = stored ?? schedule.at;
  if (!time) return willNotFire('invalid_schedule', 'its "run_at" is not an ISO 8601 time');
  const due = resolveTimestamp(time, clock.hostZone);
  const mayBeLate =
    stored && (!release.has.lateRunsDropped || (isObject(claim) && claim['outage']));
  if (!mayBeLate && due < clock.now - ONE_SHOT_GRACE)
    return willNotFire('expired', 'its time has passed');
  if (isSet(claim) && due <= clock.now)
    return cannotTell('claimed', 'a scheduler has claimed its run, and may be making it now');
  return lastRun(due, schedule, clock);
}

function forecastRecurring(record: JsonObject, schedule: Schedule, context: JobContext): Forecast {
  const { clock, release } = context;
  const { now, zone } = clock;
  const { times = Infinity, completed } = readRepeat(record, release);
  // The limit is checked only after a run.
  const left = hasBrokenRepeat(record, release) ? Infinity : Math.max(1, times - completed);
  const count = release.has.emptyJobsPause && isEmptyJob(record) ? 1 : left;
  const stored = storedRun(record, schedule, context);
  // Hermes works out the following run before it starts one, and gives up if there is none.
  const following = runAfter(schedule, Math.max(stored?.due ?? now, now), zone);
  if (following === undefined)
    return willNotFire('no_matching_date', 'no coming date matches its schedule');

  const series = { first: following, count, schedule, zone };
  if (!stored || stored.isSkipped) return { willFire: true, series };
  const { due } = stored;
  if (due >= now) return { willFire: true, series: { ...series, first: due } };
  if (count === 1) return lastRun(due, schedule, clock);
  return { willFire: true, overdueSince: due, series: { ...series, count: count - 1 } };
}

function lastRun(due: Instant, schedule: Schedule, { now, zone }: Clock): Forecast {
  const series = { first: Math.max(due, now), count: 1, schedule, zone };
  return { willFire: true, series, ...(due < now ? { overdueSince: due } : {}) };
}

import type { JsonObject } from '../../syntax/yaml/node.ts';
import type { Automation } from '../automation.ts';
import { isObject, isSet } from '../../syntax/json/json-values.ts';
import type { Clock } from '../schedule/clock.ts';
import { cannotTell, type Forecast, willNotFire } from '../schedule/forecast.ts';
import { runAfter } from '../schedule/runs.ts';
import type { Schedule } from '../schedule/schedule.ts';
import { type Instant, MINUTE, wallTimeOf } from '../schedule/time-zone.ts';
import { parseTimestamp, resolveTimestamp, type Timestamp } from '../schedule/timestamp.ts';

/** A one-shot that has no `next_run_at` still fires this long after its time. */
const ONE_SHOT_GRACE = 2 * MINUTE;

export function readRepeat({ repeat }: JsonObject): Automation['repeat'] {
  const { times, completed } = isObject(repeat) ? repeat : {};
  return {
    ...(typeof times === 'number' && times > 0 ? { times } : {}),
    completed: typeof completed === 'number' ? completed : 0,
  };
}

/** Hermes raises an error when it counts a run against such a `repeat`. */
export function hasBrokenRepeat({ repeat }: JsonObject): boolean {
  if (!isSet(repeat)) return false;
  if (!isObject(repeat)) return true;
  const { times = null, completed = 0 } = repeat;
  return (times !== null && typeof times !== 'number') || typeof completed !== 'number';
}

/** What Hermes's scheduler would do with the job, were it left running from `clock.now`. */
export function forecastJob(record: JsonObject, schedule: Schedule, clock: Clock): Forecast {
  if ('enabled' in record && !isSet(record['enabled'])) {
    return record['state'] === 'completed'
      ? willNotFire('completed', 'it has run, and is complete')
      : willNotFire('paused', 'it is paused');
  }
  if (schedule.kind === 'broken') return willNotFire('invalid_schedule', schedule.cause);
  if (isSet(record['workdir']) && typeof record['workdir'] !== 'string')
    return willNotFire('invalid_workdir', 'its "workdir" is not text, which Hermes fails on');

  const stored = parseTimestamp(record['next_run_at']);
  switch (schedule.kind) {
    case 'inert':
      return stored
        ? lastRun(resolveTimestamp(stored, clock.hostZone), schedule, clock)
        : willNotFire('invalid_schedule', schedule.cause);
    case 'once':
      return forecastOneShot(record, schedule, stored, clock);
    case 'random':
      return { willFire: true };
    default:
      return forecastRecurring(record, schedule, stored, clock);
  }
}

function forecastOneShot(
  record: JsonObject,
  schedule: Schedule & { kind: 'once' },
  stored: Timestamp | undefined,
  clock: Clock,
): Forecast {
  const { repeat } = record;
  const { times = Infinity, completed } = readRepeat(record);
  if (completed >= times || (!stored && parseTimestamp(record['last_run_at'])))
    return willNotFire('completed', 'its one run has been made');
  const countless = isObject(repeat) && typeof repeat['times'] !== 'string' && times === Infinity;
  if (hasBrokenRepeat(record) && !countless)
    return willNotFire('invalid_repeat', 'Hermes fails on its "repeat" before it starts the run');

  const time = stored ?? schedule.at;
  if (!time) return willNotFire('invalid_schedule', 'its "run_at" is not an ISO 8601 time');
  const due = resolveTimestamp(time, clock.hostZone);
  if (!stored && due < clock.now - ONE_SHOT_GRACE)
    return willNotFire('expired', 'its time has passed');
  if (isSet(record['run_claim']) && due <= clock.now)
    return cannotTell('claimed', 'a scheduler has claimed its run, and may be making it now');
  return lastRun(due, schedule, clock);
}

function forecastRecurring(
  record: JsonObject,
  schedule: Schedule,
  stored: Timestamp | undefined,
  clock: Clock,
): Forecast {
  const { now, zone } = clock;
  const { times = Infinity, completed } = readRepeat(record);
  // The limit is checked only after a run.
  const count = hasBrokenRepeat(record) ? Infinity : Math.max(1, times - completed);
  const due = stored && resolveTimestamp(stored, clock.hostZone);
  const noticed = Math.max(due ?? now, now);
  // Hermes works out the following run before it starts one, and gives up if there is none.
  const following = runAfter(schedule, noticed, zone);
  if (following === undefined)
    return willNotFire('no_matching_date', 'no coming date matches its schedule');

  const series = { first: following, count, schedule, zone };
  // A cron run stored in a zone further east is dropped, to keep its time of day.
  const dropped =
    schedule.kind === 'cron' &&
    stored?.offset !== undefined &&
    stored.wall > wallTimeOf(noticed, zone);
  if (due === undefined || dropped) return { willFire: true, series };
  if (due >= now) return { willFire: true, series: { ...series, first: due } };
  if (count === 1) return lastRun(due, schedule, clock);
  return { willFire: true, overdueSince: due, series: { ...series, count: count - 1 } };
}

function lastRun(due: Instant, schedule: Schedule, { now, zone }: Clock): Forecast {
  const series = { first: Math.max(due, now), count: 1, schedule, zone };
  return { willFire: true, series, ...(due < now ? { overdueSince: due } : {}) };
}

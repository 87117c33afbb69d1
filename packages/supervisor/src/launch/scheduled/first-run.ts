import { isDeepStrictEqual } from 'node:util';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import {
  isTurnedOff,
  type JobContext,
} from '@ouroboros-hermes/hermes-parse/automations/jobs/job-context';
import { forecastJob } from '@ouroboros-hermes/hermes-parse/automations/jobs/job-forecast';
import { readRepeat } from '@ouroboros-hermes/hermes-parse/automations/jobs/repeat';
import { readClock } from '@ouroboros-hermes/hermes-parse/automations/schedule/clock';
import { readSchedule } from '@ouroboros-hermes/hermes-parse/automations/schedule/schedule';
import {
  DAY,
  findTimeZone,
  hostTimeZone,
  type Instant,
  type TimeZone,
} from '@ouroboros-hermes/hermes-parse/automations/schedule/time-zone';
import {
  parseTimestamp,
  resolveTimestamp,
} from '@ouroboros-hermes/hermes-parse/automations/schedule/timestamp';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import { chooseRelease } from '@ouroboros-hermes/hermes-parse/home/choose-release';
import { readHermesConfig } from '@ouroboros-hermes/hermes-parse/home/config';
import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import type { JsonObject } from '@ouroboros-hermes/hermes-parse/syntax/yaml/node';
import type { Timing } from '../../schedule/formats.ts';
import { isSwitchedOff } from '../../schedule/original.ts';
import type { Schedule } from '../../schedule/store.ts';
import { storedTime, Timetable } from '../../schedule/timing.ts';

export interface Start {
  timing: Timing;
  first: Instant;
  completed: number;
}

/** How Hermes keeps time in a home. `reviewedZone` counts where the home names none. */
export function jobContextOf(
  home: string,
  reviewedZone: string | undefined,
  env: Environment,
  now: Instant,
): JobContext {
  const reader = new GuardedReader(home);
  const release = chooseRelease(reader, home);
  const config = readHermesConfig(reader, home, release);
  const zoneOverride = env.HERMES_TIMEZONE?.trim() || undefined;
  const clock = readClock(reader, home, config, { now, hostZone: hostTimeZone(), zoneOverride });
  const zone = (clock.zoneSource === 'host' && findTimeZone(reviewedZone ?? '')) || clock.zone;
  const { profile } = splitHome(home);
  return { profile, release, config, clock: { ...clock, zone }, isStopped: false };
}

/**
 * Takes up a job where Hermes, or its earlier schedule, left it. Of one that was removed, only the
 * due times that its sessions `served` are known. Throws if no run is left.
 */
export function startOf(
  record: JsonObject,
  context: JobContext,
  until: string | undefined,
  earlier: Schedule | undefined,
  served: readonly Instant[],
): Start {
  const { release, clock, config } = context;
  const { schedule, trigger } = readSchedule(record, release);
  const { times = null, completed: counted } = readRepeat(record, release);
  const end = until === undefined ? undefined : endOf(until, clock.zone, clock.now);
  const timing: Timing = {
    schedule: record['schedule'] ?? null,
    words: trigger.words,
    zone: clock.zone.name,
    hermes_version: release.version,
    times,
    catches_up: !(release.has.catchUpRules && isTurnedOff(config, 'catch_up_missed')),
    until: storedTime(end),
  };
  const isSame =
    earlier?.terms.timing.zone === timing.zone &&
    isDeepStrictEqual(earlier.terms.timing.schedule, timing.schedule);
  const completed =
    schedule.kind === 'once' && !isSame
      ? counted
      : Math.max(counted, earlier?.progress.completed ?? counted + served.length);
  const wasOurs = earlier !== undefined || served.length > 0;
  if (wasOurs && completed >= (times ?? Infinity)) throw noRun('all its runs have been made');

  let first: Instant | undefined;
  if (isSame) {
    const { next_run } = earlier.progress;
    first = next_run ? Date.parse(next_run) : new Timetable(timing).after(clock.now);
  } else {
    const { overdueSince, series, reason } = forecastJob(
      resumed(record, wasOurs),
      schedule,
      context,
    );
    first = overdueSince ?? series?.first;
    if (first === undefined) throw noRun(reason?.message ?? 'Hermes picks its times at random');
    if (served.includes(first)) throw noRun('its one run has been made');
  }
  if (first === undefined || first > (end ?? Infinity))
    throw noRun(`no run is left${end === undefined ? '' : ' before --until'}`);
  return { timing, first, completed };
}

/** The job as `hermes cron resume` would leave it: the time that it was paused is not made up. */
function resumed(record: JsonObject, isHeld: boolean): JsonObject {
  if (record['state'] === 'completed' || !(isHeld || isSwitchedOff(record))) return record;
  return { ...record, enabled: true, state: 'scheduled', paused_at: null, next_run_at: null };
}

/** A date alone means the end of that day, on the job's clock. */
function endOf(text: string, zone: TimeZone, now: Instant): Instant {
  const spelled = text
    .trim()
    .toUpperCase()
    .replace(/^(\d{4})[/.](\d\d)[/.]/, '$1-$2-');
  const time = parseTimestamp(spelled);
  if (!time) {
    const message = `--until takes a date or a time with the year first, as in 2030-01-31 or 2030-01-31T18:00, not "${text}".`;
    throw new CommandError('usage', message);
  }
  const isDate = spelled.length <= 'YYYY-MM-DD'.length;
  const end = resolveTimestamp({ ...time, wall: time.wall + (isDate ? DAY - 1 : 0) }, zone);
  if (end <= now) throw new CommandError('usage', `--until ${text} has passed.`);
  return end;
}

function noRun(cause: string): CommandError {
  return new CommandError('nothing_to_schedule', `It would never fire: ${cause}.`);
}

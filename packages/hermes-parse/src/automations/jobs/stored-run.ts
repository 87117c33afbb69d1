// What Hermes makes of the time stored for a recurring job's next run.
import { isObject } from '../../syntax/json/json-values.ts';
import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';
import type { CronExpression } from '../schedule/cron-expression.ts';
import { nextMatch } from '../schedule/cron-search.ts';
import { runAfter } from '../schedule/runs.ts';
import type { Schedule } from '../schedule/schedule.ts';
import { type Instant, MINUTE, SECOND, type WallTime, wallTimeOf } from '../schedule/time-zone.ts';
import { parseTimestamp, resolveTimestamp, type Timestamp } from '../schedule/timestamp.ts';
import { isTurnedOff, type JobContext } from './job-context.ts';

export interface StoredRun {
  due: Instant;
  /** When it comes due, Hermes only works out the following one. */
  isSkipped: boolean;
}

const SHORTEST_GRACE = 2 * MINUTE;
const LONGEST_GRACE = 120 * MINUTE;

export function storedRun(
  record: JsonObject,
  schedule: Schedule,
  context: JobContext,
): StoredRun | undefined {
  const { clock, config, release } = context;
  const { pending_slot: slot, next_run_at: next } = record;
  // A run that was handed out and never started comes back.
  const pending = release.has.catchUpRules && isObject(slot) && slot['scheduled_at'];
  const text = pending && parseTimestamp(pending) ? pending : next;
  const stored = parseTimestamp(text);
  if (!stored) return undefined;

  const written = resolveTimestamp(stored, clock.hostZone);
  const retry = retryAfterFailure(record, schedule, context);
  if (retry !== undefined && retry < written) return { due: retry, isSkipped: false };
  if (release.has.manualRuns && record['manual_run_at'] === text)
    return { due: written, isSkipped: false };

  const isMissed =
    release.has.catchUpRules &&
    isTurnedOff(config, 'catch_up_missed') &&
    clock.now - written > graceOf(periodOf(schedule, context));
  if (schedule.kind !== 'cron') return { due: written, isSkipped: isMissed };

  const { expression } = schedule;
  const isExcused =
    release.has.catchUpRules && (isRetry(record, text) || matches(expression, stored.wall));
  const isOffSchedule =
    release.has.lateRunsDropped &&
    !isExcused &&
    !matches(expression, wallTimeOf(written, clock.zone));
  return {
    due: written,
    isSkipped: isMissed || isOffSchedule || isFromFurtherEast(stored, written, context),
  };
}

/** Hermes drops such a run, to keep its time of day. */
function isFromFurtherEast(stored: Timestamp, due: Instant, { clock }: JobContext): boolean {
  return (
    stored.offset !== undefined && stored.wall > wallTimeOf(Math.max(due, clock.now), clock.zone)
  );
}

function matches(expression: CronExpression, wall: WallTime): boolean {
  const whole = Math.floor(wall / SECOND) * SECOND;
  return nextMatch(expression, whole - SECOND) === whole;
}

/** Hermes itself put the run off, when it could not reach the model or had no quota left. */
function isRetry(record: JsonObject, time: JsonValue | undefined): boolean {
  const { schedule, unreachable_retry: retry } = record;
  const expression = isObject(schedule) && schedule['expr'];
  return (
    (record['quota_hold_until'] === time && record['quota_hold_cron_expr'] === expression) ||
    (isObject(retry) && retry['at'] === time && retry['expr'] === expression)
  );
}

/** A job whose last run failed waits no longer than one period, whatever is stored. */
function retryAfterFailure(
  record: JsonObject,
  schedule: Schedule,
  context: JobContext,
): Instant | undefined {
  const { clock, release } = context;
  if (!release.has.lateRunsDropped || record['last_status'] !== 'error') return undefined;
  const [last, held = -Infinity] = [record['last_run_at'], record['quota_hold_until']]
    .map(parseTimestamp)
    .map((time) => time && resolveTimestamp(time, clock.hostZone));
  if (last === undefined) return undefined;
  const period = periodOf(schedule, context);
  const overlooked = Math.max(clock.now, held, last + period + graceOf(period));
  return schedule.kind === 'interval' ? overlooked : runAfter(schedule, overlooked, clock.zone);
}

function periodOf(schedule: Schedule, { clock: { now, zone } }: JobContext): number {
  const first = runAfter(schedule, now, zone) ?? now;
  return (runAfter(schedule, first, zone) ?? first) - first;
}

function graceOf(period: number): number {
  return Math.max(SHORTEST_GRACE, Math.min(period / 2, LONGEST_GRACE));
}

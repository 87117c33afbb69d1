import type { CronExpression } from './cron-expression.ts';
import { nextMatch } from './cron-search.ts';
import type { Schedule } from './schedule.ts';
import { type Instant, instantOf, MINUTE, type TimeZone, wallTimeOf } from './time-zone.ts';

/** Python's `datetime` ends with the year 9999. */
const END_OF_TIME = Date.UTC(9999, 11, 30);

/** The run that follows one at `after`. Undefined where the schedule gives none. */
export function runAfter(schedule: Schedule, after: Instant, zone: TimeZone): Instant | undefined {
  if (schedule.kind === 'cron') return cronRunAfter(schedule.expression, after, zone);
  if (schedule.kind !== 'interval') return undefined;
  const gap = schedule.minutes * MINUTE;
  if (after + gap > END_OF_TIME) return undefined;
  if (schedule.elapsed) return after + gap;
  // Added to the clock's reading, "every 1d" keeps its time of day over a clock change.
  const next = instantOf(wallTimeOf(after, zone) + gap, zone);
  return next > after ? next : after + gap;
}

export function cronRunAfter(
  expression: CronExpression,
  after: Instant,
  zone: TimeZone,
): Instant | undefined {
  let wall = nextMatch(expression, wallTimeOf(after, zone));
  // In the hour that a clock change repeats, the readings have been used already.
  while (wall !== undefined && instantOf(wall, zone) <= after) wall = nextMatch(expression, wall);
  return wall === undefined ? undefined : instantOf(wall, zone);
}

import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';
import type { Trigger } from '../automation.ts';
import { isObject, isSet, optionalText, textOf } from '../../syntax/json/json-values.ts';
import { type CronExpression, parseCron } from './cron-expression.ts';
import { describeCron } from './cron-words.ts';
import { formatOffset } from './time-zone.ts';
import { parseTimestamp, type Timestamp } from './timestamp.ts';

export type Schedule =
  | { kind: 'cron'; expression: CronExpression }
  | { kind: 'random' }
  | { kind: 'interval'; minutes: number }
  | { kind: 'once'; at: Timestamp | undefined }
  /** Hermes computes no run from it, but honours a stored `next_run_at`. */
  | { kind: 'inert'; cause: string }
  /** Hermes fails on it whenever the job is due. */
  | { kind: 'broken'; cause: string };

export interface ScheduleReading {
  schedule: Schedule;
  /** What the author meant, even where Hermes cannot use it. */
  trigger: Trigger;
}

const DURATION = /^(every +)?(\d+)\s*(m|mins?|minutes?|h|hrs?|hours?|d|days?)$/i;
const MINUTES_IN: Record<string, number> = { m: 1, h: 60, d: 1440 };
const UNITS = [
  ['day', 1440],
  ['hour', 60],
] as const;

/** The schedule of a stored job. */
export function readSchedule(record: JsonObject): ScheduleReading {
  const { schedule } = record;
  if (isObject(schedule)) return readScheduleObject(schedule);
  const text = optionalText(schedule) ?? optionalText(record['cron']);
  if (text === undefined) return inert('it has no schedule', '');
  const cause = isSet(schedule)
    ? 'its schedule is not an object, so Hermes replaces it with {}'
    : 'Hermes does not read a "cron" key';
  return inert(cause, text);
}

function readScheduleObject(schedule: JsonObject): ScheduleReading {
  const { kind, expr, minutes, run_at: runAt } = schedule;
  if (kind === 'cron')
    return isSet(expr) ? readCron(textOf(expr)) : inert('its cron schedule has no "expr"', '');
  if (kind === 'interval') return readInterval(minutes);
  if (kind === 'once') return readOnce(textOf(runAt));
  const text = textOf(expr ?? runAt ?? schedule['value'] ?? schedule['display']);
  return inert('its schedule has no "kind" of cron, interval or once', text);
}

function inert(cause: string, text: string): ScheduleReading {
  return { schedule: { kind: 'inert', cause }, trigger: describeScheduleText(text) };
}

function readCron(text: string): ScheduleReading {
  const parsed = parseCron(text);
  const reading = (schedule: Schedule, words: string): ScheduleReading => ({
    schedule,
    trigger: { kind: 'cron', text, words },
  });
  if (parsed.kind === 'random') return reading(parsed, 'at times that Hermes draws at random');
  if (parsed.kind === 'valid')
    return reading(
      { kind: 'cron', expression: parsed.expression },
      describeCron(parsed.expression),
    );
  const cause = `its cron expression is invalid: ${parsed.reason}`;
  return reading({ kind: 'broken', cause }, 'an invalid cron expression');
}

function readInterval(minutes: JsonValue | undefined): ScheduleReading {
  if (minutes === undefined) return inert('its interval has no "minutes"', '');
  const text = `every ${textOf(minutes)}m`;
  if (typeof minutes !== 'number' && typeof minutes !== 'boolean') {
    const cause = 'the "minutes" of its interval is not a number';
    return { schedule: { kind: 'broken', cause }, trigger: describeScheduleText(text) };
  }
  // The scheduler looks once a minute.
  const gap = Math.max(1, Number(minutes));
  const words = `every ${duration(gap).replace(/^1 /, '')}`;
  return {
    schedule: { kind: 'interval', minutes: gap },
    trigger: { kind: 'interval', text, words },
  };
}

function readOnce(text: string): ScheduleReading {
  const at = parseTimestamp(text);
  const reading = at && new Date(at.wall).toISOString().slice(0, 16).replace('T', ' at ');
  const offset = at?.offset === undefined ? '' : ` (UTC${formatOffset(at.offset)})`;
  const words = reading ? `once, on ${reading}${offset}` : 'once, at an unreadable time';
  return { schedule: { kind: 'once', at }, trigger: { kind: 'once', text, words } };
}

/** A schedule as it is typed to `hermes cron create`. */
export function describeScheduleText(text: string): Trigger {
  const [, every, amount, unit = ''] = DURATION.exec(text.trim()) ?? [];
  const minutes = Number(amount) * (MINUTES_IN[unit.charAt(0).toLowerCase()] ?? 1);
  if (every) return { ...readInterval(minutes).trigger, text };
  if (amount) return { kind: 'once', text, words: `once, ${duration(minutes)} after it is made` };
  if (parseTimestamp(text)) return readOnce(text).trigger;
  if (parseCron(text).kind !== 'invalid') return readCron(text).trigger;
  return { kind: 'unknown', text, words: text ? 'an unreadable schedule' : 'no schedule' };
}

/** Creation is stricter than the scheduler: no names, `L`, `#`, `?` or `@daily`. */
export function isCreatable({ kind, text }: Trigger): boolean {
  return kind === 'cron' ? /^([\d*,/-]+(\s+|$)){5}/.test(text.trim()) : kind !== 'unknown';
}

function duration(minutes: number): string {
  const [unit, size] = UNITS.find(([, length]) => minutes % length === 0) ?? ['minute', 1];
  return `${minutes / size} ${unit}${minutes === size ? '' : 's'}`;
}

import type { HermesRelease } from '../../home/releases.ts';
import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';
import type { Trigger } from '../automation.ts';
import { isObject, isSet, optionalText, textOf } from '../../syntax/json/json-values.ts';
import { type CronExpression, parseCron } from './cron-expression.ts';
import { describeScheduleText } from './schedule-text.ts';
import { parseTimestamp, type Timestamp } from './timestamp.ts';
import { cronTrigger, intervalTrigger, onceTrigger } from './triggers.ts';

export type Schedule =
  | { kind: 'cron'; expression: CronExpression }
  | { kind: 'random' }
  /** Unless `elapsed`, the minutes are added to the clock's reading. */
  | { kind: 'interval'; minutes: number; elapsed: boolean }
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

/** The schedule of a stored job. */
export function readSchedule(record: JsonObject, release: HermesRelease): ScheduleReading {
  const inert = (cause: string, text = ''): ScheduleReading => ({
    schedule: { kind: 'inert', cause },
    trigger: describeScheduleText(text, release),
  });
  const { schedule } = record;
  if (!isObject(schedule)) {
    const text = optionalText(schedule) ?? optionalText(record['cron']);
    if (text === undefined) return inert('it has no schedule');
    const cause = isSet(schedule)
      ? 'its schedule is not an object, so Hermes replaces it with {}'
      : 'Hermes does not read a "cron" key';
    return inert(cause, text);
  }

  const { kind, expr, minutes, run_at: runAt } = schedule;
  if (kind === 'cron')
    return isSet(expr) ? readCron(textOf(expr)) : inert('its cron schedule has no "expr"');
  if (kind === 'interval') {
    return minutes === undefined
      ? inert('its interval has no "minutes"')
      : readInterval(minutes, release);
  }
  if (kind === 'once')
    return { schedule: { kind, at: parseTimestamp(runAt) }, trigger: onceTrigger(textOf(runAt)) };
  const text = textOf(expr ?? runAt ?? schedule['value'] ?? schedule['display']);
  return inert('its schedule has no "kind" of cron, interval or once', text);
}

function readCron(text: string): ScheduleReading {
  const parsed = parseCron(text);
  const trigger = cronTrigger(text, parsed);
  if (parsed.kind === 'random') return { schedule: parsed, trigger };
  if (parsed.kind === 'valid')
    return { schedule: { kind: 'cron', expression: parsed.expression }, trigger };
  const cause = `its cron expression is invalid: ${parsed.reason}`;
  return { schedule: { kind: 'broken', cause }, trigger };
}

function readInterval(minutes: JsonValue, release: HermesRelease): ScheduleReading {
  if (typeof minutes !== 'number' && typeof minutes !== 'boolean') {
    const isPassedOver = minutes === null && release.has.lateRunsDropped;
    const cause = 'the "minutes" of its interval is not a number';
    return {
      schedule: { kind: isPassedOver ? 'inert' : 'broken', cause },
      trigger: describeScheduleText(`every ${textOf(minutes) || '?'}m`, release),
    };
  }
  // The scheduler looks once a minute.
  const gap = Math.max(1, Number(minutes));
  return {
    schedule: { kind: 'interval', minutes: gap, elapsed: release.has.exactClockChanges },
    trigger: intervalTrigger(Number(minutes)),
  };
}

// A schedule as it is typed to `hermes cron create`, or written in a blueprint.
import type { HermesRelease } from '../../home/releases.ts';
import type { Trigger } from '../automation.ts';
import { parseCron } from './cron-expression.ts';
import { cronTrigger, duration, intervalTrigger, onceTrigger } from './triggers.ts';
import { parseTimestamp } from './timestamp.ts';

const DURATION = /^(?:(every|in) +)?(\d*) *(m|mins?|minutes?|h|hrs?|hours?|d|days?)$/;
const MINUTES_IN: Record<string, number> = { m: 1, h: 60, d: 1440 };
const DAY_GROUPS = [
  [/^(?:day|daily|everyday)$/, '*'],
  [/^weekdays?$/, '1-5'],
  [/^weekends?$/, '0,6'],
] as const;
const WEEKDAYS = [
  /^sun(?:day)?$/,
  /^mon(?:day)?$/,
  /^tue(?:s|sday)?$/,
  /^wed(?:s|nesday)?$/,
  /^thu(?:r|rs|rsday)?$/,
  /^fri(?:day)?$/,
  /^sat(?:urday)?$/,
];

export function describeScheduleText(text: string, { has }: HermesRelease): Trigger {
  const typed = text.trim().toLowerCase();
  const [, opening, amount, unit] = DURATION.exec(typed) ?? [];
  if (unit && (has.spokenSchedules || (amount && opening !== 'in'))) {
    const minutes = Number(amount || 1) * (MINUTES_IN[unit.charAt(0)] ?? 1);
    const recurs = has.spokenSchedules ? opening !== 'in' : opening === 'every';
    if (recurs) return { ...intervalTrigger(minutes), text };
    return { kind: 'once', text, words: `once, ${duration(minutes)} after it is made` };
  }
  if (parseTimestamp(text)) return onceTrigger(text);
  const parsed = parseCron((has.spokenSchedules && spokenCron(typed)) || text);
  if (parsed.kind !== 'invalid') return cronTrigger(text, parsed);
  return { kind: 'unknown', text, words: text ? 'an unreadable schedule' : 'no schedule' };
}

/** Creation is stricter than the scheduler: no `#`, `?` or `@daily`, and at first no names. */
export function isCreatable({ kind, text }: Trigger, { has }: HermesRelease): boolean {
  if (kind !== 'cron') return kind !== 'unknown';
  if (!has.spokenSchedules) return /^([\d*,/-]+(\s+|$)){5}/.test(text.trim());
  const typed = text.trim().toLowerCase();
  return spokenCron(typed) !== undefined || /^([a-z\d*,/-]+(\s+|$)){5}/.test(typed);
}

/** `every monday and friday 9am`, `weekdays at 17:30`. */
function spokenCron(typed: string): string | undefined {
  const words = typed.replace(/^every /, '').match(/[^\s,]+/g) ?? [];
  const [, group] = DAY_GROUPS.find(([pattern]) => pattern.test(words[0] ?? '')) ?? [];
  const dayOf = (word: string): number => WEEKDAYS.findIndex((pattern) => pattern.test(word));
  const end = group ? 1 : words.findIndex((word) => word !== 'and' && dayOf(word) < 0);
  const days =
    group ??
    words
      .slice(0, end)
      .map(dayOf)
      .filter((day) => day >= 0)
      .join();
  const time = timeOfDay(words.slice(words[end] === 'at' ? end + 1 : end).join(''));
  return end > 0 && days && time ? `${time} * * ${days}` : undefined;
}

/** As cron's first two fields. */
function timeOfDay(text: string): string | undefined {
  const clock = text.replace(/^(?:noon|midday)$/, '12').replace(/^midnight$/, '0');
  const [, digits, minute = 0, half] = /^(\d\d?)(?::([0-5]\d))?(am|pm)?$/.exec(clock) ?? [];
  const hour = Number(digits);
  if (!(half ? hour >= 1 && hour <= 12 : hour <= 23)) return undefined;
  return `${Number(minute)} ${half ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour}`;
}

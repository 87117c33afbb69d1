import { type CronExpression, type CronField, LAST_DAY } from './cron-expression.ts';
import { SECOND, type WallTime } from './time-zone.ts';

/** How far croniter looks before it gives up. */
const HORIZON_YEARS = 50;

/** The first clock reading after `after` that the expression selects, if there is one. */
export function nextMatch(expression: CronExpression, after: WallTime): WallTime | undefined {
  const start = Math.floor(after / SECOND) * SECOND + SECOND;
  if (expression.days === 'any' || expression.weekdays === 'any') return search(expression, start);

  // Either day field may match, but croniter fails when one of the two never does.
  const byDay = search({ ...expression, weekdays: 'any' }, start);
  const byWeekday = search({ ...expression, days: 'any' }, start);
  return byDay === undefined || byWeekday === undefined ? undefined : Math.min(byDay, byWeekday);
}

function search(expression: CronExpression, start: WallTime): WallTime | undefined {
  const lastYear = new Date(start).getUTCFullYear() + HORIZON_YEARS;
  for (let time = start; ;) {
    const date = new Date(time);
    if (!(date.getUTCFullYear() <= lastYear)) return undefined;
    const later = skipMismatch(expression, date);
    if (later === undefined) return time;
    time = later;
  }
}

/** Where to look next, going by the largest field that does not match; undefined on a match. */
function skipMismatch(expression: CronExpression, date: Date): WallTime | undefined {
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  const years = distance(expression.years, year, Infinity);
  if (years > 0) return Date.UTC(year + years, 0);
  const months = distance(expression.months, month + 1, 12);
  if (months > 0) return Date.UTC(year, month + months);

  const monthLength = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  const days =
    daysToListedDay(expression.days, day, monthLength) ||
    daysToWeekday(expression, date, monthLength);
  if (days > 0) return Date.UTC(year, month, day + days);

  const [hour, minute, second] = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()];
  const hours = distance(expression.hours, hour, 24);
  if (hours > 0) return Date.UTC(year, month, day, hour + hours);
  const minutes = distance(expression.minutes, minute, 60);
  if (minutes > 0) return Date.UTC(year, month, day, hour, minute + minutes);
  const seconds = distance(expression.seconds, second, 60);
  return seconds > 0 ? date.getTime() + seconds * SECOND : undefined;
}

/** Steps from `value` to the next selected one, on a dial with `size` positions. */
function distance(field: CronField, value: number, size: number): number {
  if (field === 'any') return 0;
  return (field.find((selected) => selected >= value) ?? (field[0] ?? 0) + size) - value;
}

/** Like croniter, this heads for "30 February" and so steps over 1 March. */
function daysToListedDay(days: CronField, day: number, monthLength: number): number {
  if (days === 'any' || (day === monthLength && days.includes(LAST_DAY))) return 0;
  const listed = days.map((selected) => (selected === LAST_DAY ? monthLength : selected));
  return distance(listed, day, monthLength);
}

function daysToWeekday(expression: CronExpression, date: Date, monthLength: number): number {
  const [day, today] = [date.getUTCDate(), date.getUTCDay()];
  if (expression.nthWeekdays.length === 0) return distance(expression.weekdays, today, 7);

  const dates = expression.nthWeekdays.map(({ weekday, nth }) => {
    const first = ((day + weekday - today + 6) % 7) + 1;
    return first + 7 * (nth === 'last' ? Math.floor((monthLength - first) / 7) : nth - 1);
  });
  return Math.min(monthLength + 1, ...dates.filter((candidate) => candidate >= day)) - day;
}

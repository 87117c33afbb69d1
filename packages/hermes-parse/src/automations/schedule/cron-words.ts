import { type CronExpression, type CronField, LAST_DAY } from './cron-expression.ts';
import { twoDigits } from './time-zone.ts';

const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );
const MOST_TIMES_LISTED = 6;

/** Says what the expanded fields select, so the words cannot differ from the runs. */
export function describeCron(expression: CronExpression): string {
  const { months, years } = expression;
  const times = describeTimes(expression);
  const days = describeDays(expression);
  const words = [
    times,
    days ?? (/^at \d/.test(times) ? 'every day' : undefined),
    months !== 'any' && `in ${spans(months, (month) => MONTHS[month - 1] ?? '')}`,
    years !== 'any' && `in ${spans(years, String)}`,
  ];
  return words.filter(Boolean).join(' ');
}

function describeTimes({ seconds, minutes, hours }: CronExpression): string {
  const second = seconds !== 'any' && seconds.length === 1 ? seconds[0] : undefined;
  if (second !== undefined && minutes !== 'any' && hours !== 'any') {
    const suffix = second === 0 ? '' : `:${twoDigits(second)}`;
    const times = hours.flatMap((hour) => minutes.map((minute) => clock(hour, minute) + suffix));
    if (times.length <= MOST_TIMES_LISTED) return `at ${inWords(times)}`;
  }
  const within = second === 0 ? '' : `${cycle(seconds, 60, 'second')}, `;
  return within + describeMinutes(minutes, hours);
}

function describeMinutes(minutes: CronField, hours: CronField): string {
  const minute = minutes !== 'any' && minutes.length === 1 ? minutes[0] : undefined;
  if (minute !== undefined) {
    const past = minute === 0 ? '' : ` at minute ${minute}`;
    if (hours === 'any' || stepOf(hours, 24)) return cycle(hours, 24, 'hour') + past;
    const hourly = runsOf(hours).some((run) => run.length > 2) ? 'every hour,' : 'at';
    return `${hourly} ${spans(hours, (hour) => clock(hour, minute))}`;
  }
  const each = cycle(minutes, 60, 'minute');
  if (hours === 'any') return each.startsWith('at') ? `${each} of every hour` : each;
  const windows = runsOf(hours).map(
    (run) => `${clock(run[0] ?? 0, 0)} to ${clock(run.at(-1) ?? 0, 59)}`,
  );
  return `${each} from ${inWords(windows)}`;
}

function describeDays({ days, weekdays, nthWeekdays, months }: CronExpression): string | undefined {
  const ofMonth = months === 'any' ? ' of the month' : '';
  if (nthWeekdays.length > 0) {
    const named = nthWeekdays.map(
      ({ weekday, nth }) => `${nth === 'last' ? nth : ordinal(nth)} ${WEEKDAYS[weekday]}`,
    );
    return `on the ${inWords([...new Set(named)])}${ofMonth}`;
  }
  const parts: string[] = [];
  if (days !== 'any') {
    const numbered = days.filter((day) => day !== LAST_DAY);
    if (numbered.length === 31) return undefined;
    const last = numbered.length < days.length ? ['last day'] : [];
    parts.push(`on the ${inWords([...spanList(numbered, ordinal), ...last])}${ofMonth}`);
  }
  if (weekdays !== 'any') {
    if (weekdays.length === 7) return undefined;
    parts.push(`on ${spans(weekdays, (weekday) => WEEKDAYS[weekday] ?? '')}`);
  }
  return parts.join(', and also ') || undefined;
}

function cycle(field: CronField, size: number, unit: string): string {
  if (field === 'any') return `every ${unit}`;
  const step = stepOf(field, size);
  if (step) return `every ${step} ${unit}s`;
  return `at ${unit}${field.length > 1 ? 's' : ''} ${spans(field, String)}`;
}

/** The gap between values that start at 0 and divide the dial evenly. */
function stepOf(values: readonly number[], size: number): number | undefined {
  const step = size / values.length;
  const even = values.length > 1 && values.every((value, index) => value === index * step);
  return even ? step : undefined;
}

function runsOf(values: readonly number[]): number[][] {
  const runs: number[][] = [];
  for (const value of values) {
    const run = runs.at(-1);
    if (run?.at(-1) === value - 1) run.push(value);
    else runs.push([value]);
  }
  return runs;
}

function spanList(values: readonly number[], name: (value: number) => string): string[] {
  return runsOf(values).flatMap((run) => {
    const names = run.map((value) => name(value));
    return names.length > 2 ? [`${names[0]} to ${names.at(-1)}`] : names;
  });
}

function spans(values: readonly number[], name: (value: number) => string): string {
  return inWords(spanList(values, name));
}

function inWords(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

function ordinal(value: number): string {
  const teen = value > 10 && value < 14;
  return `${value}${(!teen && ['th', 'st', 'nd', 'rd'][value % 10]) || 'th'}`;
}

function clock(hour: number, minute: number): string {
  return `${twoDigits(hour)}:${twoDigits(minute)}`;
}

import { CronSyntaxError, expandTerm, type FieldRules } from './cron-field.ts';

/** The selected values in rising order, or `any`. */
export type CronField = readonly number[] | 'any';

export interface NthWeekday {
  weekday: number;
  nth: number | 'last';
}

/** An expression as croniter 6.0.0, which Hermes pins, reads it. */
export interface CronExpression {
  minutes: CronField;
  hours: CronField;
  /** May hold `LAST_DAY`. */
  days: CronField;
  months: CronField;
  /** Sunday is 0. */
  weekdays: CronField;
  /** When there are any, they replace `weekdays`. */
  nthWeekdays: readonly NthWeekday[];
  /** The sixth field. Most other cron dialects put seconds first. */
  seconds: CronField;
  years: CronField;
  fieldCount: number;
}

export type ParsedCron =
  | { kind: 'valid'; expression: CronExpression }
  /** Holds an `R` field, which croniter draws anew for each run. */
  | { kind: 'random' }
  | { kind: 'invalid'; reason: string };

/** `L` in the day field. */
export const LAST_DAY = 32;

const MINUTE: FieldRules = { label: 'minute', min: 0, max: 59 };
const HOUR: FieldRules = { label: 'hour', min: 0, max: 23 };
const DAY: FieldRules = { label: 'day of the month', min: 1, max: 31 };
const MONTH: FieldRules = {
  label: 'month',
  min: 1,
  max: 12,
  names: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
};
const WEEKDAY: FieldRules = {
  label: 'weekday',
  min: 0,
  max: 6,
  names: ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'],
};
const SECOND: FieldRules = { label: 'second', min: 0, max: 59 };
const YEAR: FieldRules = { label: 'year', min: 1970, max: 2099 };

const SHORTHANDS = new Map([
  ['@hourly', '0 * * * *'],
  ['@daily', '0 0 * * *'],
  ['@midnight', '0 0 * * *'],
  ['@weekly', '0 0 * * 0'],
  ['@monthly', '0 0 1 * *'],
  ['@yearly', '0 0 1 1 *'],
  ['@annually', '0 0 1 1 *'],
]);
const RANDOM = /^r(\(\d+-\d+\))?(\/\d+)?$/;
const NTH_WEEKDAY = /^(?:([a-z]{3}-[a-z]{3}|\w+)#0*([1-5])|l(\d+))$/;

export function parseCron(text: string): ParsedCron {
  const lower = text.toLowerCase();
  const words = (SHORTHANDS.get(lower) ?? lower).trim().split(/\s+/);
  if (words.length < 5 || words.length > 7)
    return { kind: 'invalid', reason: `it needs 5 to 7 fields, and has ${words.length}` };
  try {
    const expression = expand(words.map((word) => (RANDOM.test(word) ? '*' : word)));
    return words.some((word) => RANDOM.test(word))
      ? { kind: 'random' }
      : { kind: 'valid', expression };
  } catch (error) {
    if (error instanceof CronSyntaxError) return { kind: 'invalid', reason: error.message };
    throw error;
  }
}

function expand(words: readonly string[]): CronExpression {
  const [minute = '', hour = '', day = '', month = '', weekday = '', second = '0', year = '*'] =
    words;
  const dayRules: FieldRules = words.length === 6 ? { ...DAY, alias: [0, 1] } : DAY;
  const weekdayRules: FieldRules = words.length === 5 ? { ...WEEKDAY, alias: [7, 0] } : WEEKDAY;
  const expandDay = (term: string): number[] =>
    term === 'l' ? [LAST_DAY] : expandTerm(term.replace(/-l(?=\/|$)/, '-31'), dayRules);

  const nthWeekdays: NthWeekday[] = [];
  const expandWeekday = (term: string): number[] => {
    const [, counted, nth, last] = NTH_WEEKDAY.exec(term) ?? [];
    const values = expandTerm(counted ?? last ?? term, weekdayRules);
    if (counted ?? last)
      for (const value of values)
        nthWeekdays.push({ weekday: value, nth: nth ? Number(nth) : 'last' });
    return values;
  };

  // A day field that lists every value still counts as a restriction, unless the other has a `*`.
  const days = field(day === '?' ? '*' : day, DAY, expandDay, weekday.includes('*'));
  const weekdays = field(
    weekday === '?' ? '*' : weekday,
    WEEKDAY,
    expandWeekday,
    day.includes('*'),
  );
  const isCounted = (value: number): boolean => nthWeekdays.some((nth) => nth.weekday === value);
  if (nthWeekdays.length > 0 && weekdays !== 'any' && weekdays.length < 7)
    if (!weekdays.every(isCounted))
      throw new CronSyntaxError('plain weekdays cannot be mixed with "#" or "L" weekdays');

  return {
    minutes: field(minute, MINUTE),
    hours: field(hour, HOUR),
    days,
    months: field(month, MONTH),
    weekdays,
    nthWeekdays,
    seconds: field(second, SECOND),
    years: field(year, YEAR),
    fieldCount: words.length,
  };
}

function field(
  word: string,
  rules: FieldRules,
  expandOne = (term: string): number[] => expandTerm(term, rules),
  fullMeansAny = true,
): CronField {
  const terms = word.split(',');
  const values = new Set(terms.filter((term) => term !== '*').flatMap(expandOne));
  const full = values.size === rules.max - rules.min + 1;
  if (terms.includes('*') || (full && fullMeansAny)) return 'any';
  return [...values].sort((a, b) => a - b);
}

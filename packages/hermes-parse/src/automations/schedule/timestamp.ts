import { type Instant, instantOf, SECOND, type TimeZone, type WallTime } from './time-zone.ts';

export interface Timestamp {
  wall: WallTime;
  /** Absent when the text names none. */
  offset?: number;
}

const ISO_TIME =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:.(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)? ?(?:(Z)|([+-])([01]\d|2[0-3])(?::?(\d\d)(?::?(\d\d))?)?)?)?$/;

/** A calendar date and time in one of the forms that Python's `fromisoformat` takes. */
export function parseTimestamp(value: unknown): Timestamp | undefined {
  const match = typeof value === 'string' ? ISO_TIME.exec(value) : null;
  if (!match) return undefined;
  const [, year, month, day, hour = '00', minute = '00', second = '00', fraction = '0'] = match;
  const reading = `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  const whole = Date.parse(`${reading}Z`);
  // `Date` rolls 30 February and 24:00 over to the next day.
  if (new Date(whole).getUTCDate() !== Number(day) || year === '0000') return undefined;

  const wall = whole + Math.floor(Number(`0.${fraction}`) * SECOND);
  const [utc, sign, hours = 0, minutes = 0, seconds = 0] = match.slice(8);
  if (!utc && !sign) return { wall };
  const offset = (+hours * 3600 + +minutes * 60 + +seconds) * SECOND;
  return { wall, offset: sign === '-' ? 0 - offset : offset };
}

/** `zone` applies only to a timestamp without an offset. */
export function resolveTimestamp({ wall, offset }: Timestamp, zone: TimeZone): Instant {
  return offset === undefined ? instantOf(wall, zone) : wall - offset;
}

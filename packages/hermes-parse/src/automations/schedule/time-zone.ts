/** Milliseconds since the epoch. */
export type Instant = number;
/** A clock reading, held as the instant at which a clock in UTC would show it. */
export type WallTime = number;

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const DAY = 24 * 60 * MINUTE;

export interface TimeZone {
  name: string;
  /** Milliseconds ahead of UTC. */
  offsetAt(instant: Instant): number;
}

const UTC: TimeZone = { name: 'UTC', offsetAt: () => 0 };
/** Intl forgives `asia/tokyo` and `+09:00`; the zone database that Hermes opens does not. */
const ZONE_NAME = /^[A-Z][\w+-]*(\/[A-Z][\w+-]*)*$/;
const GMT_OFFSET = /GMT(?:([+-])(\d+):(\d+)(?::(\d+))?)?$/;

/** The zone with this IANA name, if there is one. */
export function findTimeZone(name: string): TimeZone | undefined {
  if (name === UTC.name) return UTC;
  if (!ZONE_NAME.test(name)) return undefined;
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone: name, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  const spelling = format.resolvedOptions().timeZone;
  if (spelling !== name && spelling.toLowerCase() === name.toLowerCase()) return undefined;

  const ask = (instant: Instant): number => {
    const [, sign, hours = 0, minutes = 0, seconds = 0] =
      GMT_OFFSET.exec(format.format(instant)) ?? [];
    return (sign === '-' ? -SECOND : SECOND) * (+hours * 3600 + +minutes * 60 + +seconds);
  };
  // Intl is slow, so it is asked once per day, and again only on the day of a clock change.
  const midnights = new Map<number, number>();
  const atMidnight = (day: number): number => {
    const offset = midnights.get(day) ?? ask(day * DAY);
    midnights.set(day, offset);
    return offset;
  };
  return {
    name,
    offsetAt(instant) {
      const day = Math.floor(instant / DAY);
      const offset = atMidnight(day);
      return offset === atMidnight(day + 1) ? offset : ask(instant);
    },
  };
}

export function hostTimeZone(): TimeZone {
  return {
    get name() {
      return new Intl.DateTimeFormat().resolvedOptions().timeZone;
    },
    offsetAt: (instant) => 0 - new Date(instant).getTimezoneOffset() * MINUTE,
  };
}

export function wallTimeOf(instant: Instant, zone: TimeZone): WallTime {
  return instant + zone.offsetAt(instant);
}

/** A skipped or repeated reading takes the offset from before the change, as in Python. */
export function instantOf(wall: WallTime, zone: TimeZone): Instant {
  const [before, after] = [zone.offsetAt(wall - DAY), zone.offsetAt(wall + DAY)];
  if (before === after || zone.offsetAt(wall - before) === before) return wall - before;
  return zone.offsetAt(wall - after) === after ? wall - after : wall - before;
}

/** ISO 8601 to the second, with the zone's offset. */
export function formatInstant(instant: Instant, zone: TimeZone): string {
  const minutes = Math.round(zone.offsetAt(instant) / MINUTE);
  const reading = new Date(instant + minutes * MINUTE).toISOString().slice(0, -5);
  return reading + formatOffset(minutes * MINUTE);
}

export function formatOffset(offset: number): string {
  const minutes = Math.abs(offset) / MINUTE;
  return `${offset < 0 ? '-' : '+'}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

export function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

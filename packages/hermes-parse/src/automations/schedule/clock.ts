import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { HermesConfig } from '../../home/config.ts';
import { findTimeZone, type Instant, type TimeZone } from './time-zone.ts';

/** Time as one profile's scheduler sees it. */
export interface Clock {
  now: Instant;
  zone: TimeZone;
  /** `host` is a guess: the files may come from another machine, and `.env` is never opened. */
  zoneSource: 'environment' | 'config' | 'host';
  /** Hermes reads a stored time that has no offset in this zone. */
  hostZone: TimeZone;
}

export interface ClockOptions {
  now: Instant;
  hostZone: TimeZone;
  /** The value of `HERMES_TIMEZONE`. */
  zoneOverride: string | undefined;
}

export function readClock(
  reader: GuardedReader,
  place: string,
  config: HermesConfig | undefined,
  { now, hostZone, zoneOverride }: ClockOptions,
): Clock {
  const warn = (code: string, message: string): void => {
    reader.report(config?.file ?? place, { code, severity: 'warning', message });
  };
  const name = zoneOverride ?? config?.timezone;
  if (zoneOverride && config?.timezone && zoneOverride !== config.timezone) {
    warn(
      'zone_conflict',
      `HERMES_TIMEZONE says ${zoneOverride}, which \`hermes cron\` and this report use, but the ` +
        `gateway prefers the configured ${config.timezone}. Make them agree.`,
    );
  }
  const zone = name === undefined ? undefined : findTimeZone(name);
  if (zone) return { now, zone, zoneSource: zoneOverride ? 'environment' : 'config', hostZone };
  if (name !== undefined) {
    warn(
      'unknown_zone',
      `"${name}" is not a time zone, so Hermes uses the machine's. Write a name like Europe/Paris.`,
    );
  }
  return { now, zone: hostZone, zoneSource: 'host', hostZone };
}

import { runAfter } from './runs.ts';
import type { Schedule } from './schedule.ts';
import type { Instant, TimeZone } from './time-zone.ts';

/** How many coming runs a report lists. */
export const RUNS_LISTED = 5;

export interface Forecast {
  /** Whether Hermes, if it is running, would start it as stored. Null where that is unknown. */
  willFire: boolean | null;
  /** Why not, or why it is unknown. The message completes "It will not fire: …". */
  reason?: { code: string; message: string };
  /** It missed this run, and makes up for it as soon as Hermes looks. */
  overdueSince?: Instant;
  series?: RunSeries;
}

export interface RunSeries {
  first: Instant;
  /** How many runs are left, this one included. */
  count: number;
  schedule: Schedule;
  zone: TimeZone;
}

export function willNotFire(code: string, message: string): Forecast {
  return { willFire: false, reason: { code, message } };
}

export function cannotTell(code: string, message: string): Forecast {
  return { willFire: null, reason: { code, message } };
}

/** The coming runs in order: at most `most`, and none after `until`. */
export function upcomingRuns({ series }: Forecast, most: number, until = Infinity): Instant[] {
  if (!series) return [];
  const runs: Instant[] = [];
  let run: Instant | undefined = series.first;
  while (run !== undefined && run <= until) {
    if (runs.push(run) >= Math.min(most, series.count)) break;
    run = runAfter(series.schedule, run, series.zone);
  }
  return runs;
}

import { runAfter } from '@ouroboros-hermes/hermes-parse/automations/schedule/runs';
import { readSchedule } from '@ouroboros-hermes/hermes-parse/automations/schedule/schedule';
import {
  findTimeZone,
  formatInstant,
  hostTimeZone,
  type Instant,
  MINUTE,
} from '@ouroboros-hermes/hermes-parse/automations/schedule/time-zone';
import { knownRelease } from '@ouroboros-hermes/hermes-parse/home/releases';
import type { Timing } from './formats.ts';

/** Hermes takes a run for on time this long after it was due. */
export const GRACE = 2 * MINUTE;
const LONGEST_GRACE = 120 * MINUTE;
const MOST_COUNTED = 100_000;

/** What to do about a run that is due. */
export interface Decision {
  fires: boolean;
  /** How many due times were not kept. One late run may stand for them all. */
  missed: number;
}

/** A job's times, by Hermes's rules and within the end date. */
export class Timetable {
  readonly #release;
  readonly #schedule;
  readonly #zone;
  readonly #until: Instant;

  constructor(private readonly timing: Timing) {
    this.#release = knownRelease(timing.hermes_version as Parameters<typeof knownRelease>[0]);
    this.#schedule = readSchedule({ schedule: timing.schedule }, this.#release).schedule;
    this.#zone = findTimeZone(timing.zone) ?? hostTimeZone();
    this.#until = timing.until === null ? Infinity : Date.parse(timing.until);
  }

  /** The run that follows one at `time`, once `completed` have been made. */
  after(time: Instant, completed = 0): Instant | undefined {
    if (completed >= (this.timing.times ?? Infinity)) return undefined;
    const next = runAfter(this.#schedule, time, this.#zone);
    return next !== undefined && next <= this.#until ? next : undefined;
  }

  isOver(now: Instant): boolean {
    return now > this.#until + GRACE;
  }

  decide(due: Instant, now: Instant): Decision {
    const { count, last } = this.#runsBetween(due, now);
    const fires = !this.isOver(now) && now - due <= this.#patience(now);
    return { fires, missed: fires && now - last <= GRACE ? count - 1 : count };
  }

  /** Hermes works out the next run from the end of the last, so a job never runs back to back. */
  afterEnd(planned: Instant, end: Instant): { next: Instant | undefined; missed: number } {
    const { kind } = this.#schedule;
    if (kind !== 'interval' && (kind !== 'cron' || planned > end))
      return { next: planned, missed: 0 };
    return {
      next: this.after(end),
      missed: kind === 'cron' ? this.#runsBetween(planned, end).count : 0,
    };
  }

  /** From `first` on, on the job's own clock. */
  upcoming(first: Instant, completed: number, most: number, now: Instant): string[] {
    const runs: string[] = [];
    let run: Instant | undefined = first;
    while (run !== undefined && runs.push(this.format(run)) < most)
      run = this.after(Math.max(run, now), completed + runs.length);
    return runs;
  }

  format(time: Instant): string {
    return formatInstant(time, this.#zone);
  }

  #runsBetween(first: Instant, end: Instant): { count: number; last: Instant } {
    let [count, last] = [1, first];
    for (let run = this.after(last); run !== undefined && run <= end; run = this.after(last)) {
      last = run;
      if (++count === MOST_COUNTED) break;
    }
    return { count, last };
  }

  /** How late a run may be, and still be made. */
  #patience(now: Instant): number {
    if (this.#schedule.kind === 'once') return this.#release.has.lateRunsDropped ? GRACE : Infinity;
    if (this.timing.catches_up) return Infinity;
    const first = runAfter(this.#schedule, now, this.#zone) ?? now;
    const period = (runAfter(this.#schedule, first, this.#zone) ?? first) - first;
    return Math.max(GRACE, Math.min(period / 2, LONGEST_GRACE));
  }
}

export function storedTime(time: Instant): string;
export function storedTime(time: Instant | undefined): string | null;
export function storedTime(time: Instant | undefined): string | null {
  return time === undefined ? null : new Date(time).toISOString();
}

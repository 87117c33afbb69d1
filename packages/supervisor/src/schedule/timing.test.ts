import { expect, test } from 'vitest';
import type { Timing } from './formats.ts';
import { Timetable } from './timing.ts';

const cron = (expr: string) => ({ kind: 'cron', expr });
const at = (time: string): number => Date.parse(`2030-${time}Z`);

function timetable(schedule: Timing['schedule'], more: Partial<Timing> = {}): Timetable {
  const usual = { words: '', zone: 'UTC', hermes_version: '0.22.2', times: null, until: null };
  return new Timetable({ schedule, catches_up: true, ...usual, ...more });
}

test('a nightly job fires once on each night that the clocks change', () => {
  const nightly = timetable(cron('30 2 * * *'), { zone: 'Europe/Berlin' });
  expect(nightly.upcoming(at('03-30T01:30'), 0, 3, 0)).toEqual([
    '2030-03-30T02:30:00+01:00',
    '2030-03-31T03:30:00+02:00',
    '2030-04-01T02:30:00+02:00',
  ]);
  expect(nightly.upcoming(at('10-26T00:30'), 0, 3, 0)).toEqual([
    '2030-10-26T02:30:00+02:00',
    '2030-10-27T02:30:00+02:00',
    '2030-10-28T02:30:00+01:00',
  ]);
});

test('repeats and the end date each end the series', () => {
  const first = at('01-01T02:00');
  expect(timetable(cron('0 2 * * *'), { times: 3 }).upcoming(first, 1, 9, 0)).toHaveLength(2);
  const ending = timetable(cron('0 2 * * *'), { until: '2030-01-03T02:00:00.000Z' });
  expect(ending.upcoming(first, 0, 9, 0)).toHaveLength(3);
  expect(ending.decide(first, at('01-09T00:00'))).toEqual({ fires: false, missed: 3 });
});

const ONCE = { kind: 'once', run_at: '2030-01-01T02:00:00Z' };

test.each([
  ['on time', timetable(cron('0 2 * * *')), '01-01T02:01', true, 0],
  ['in the morning', timetable(cron('0 2 * * *')), '01-01T08:00', true, 1],
  ['on time, two nights later', timetable(cron('0 2 * * *')), '01-03T02:00', true, 2],
  [
    'a little late, with no catching up',
    timetable(cron('0 2 * * *'), { catches_up: false }),
    '01-01T03:00',
    true,
    1,
  ],
  [
    'far too late for that',
    timetable(cron('0 2 * * *'), { catches_up: false }),
    '01-01T08:00',
    false,
    1,
  ],
  ['a one-shot within its grace', timetable(ONCE), '01-01T02:01', true, 0],
  ['a late one-shot', timetable(ONCE), '01-01T02:05', false, 1],
  [
    'the same under an older Hermes',
    timetable(ONCE, { hermes_version: '0.19.0' }),
    '01-01T02:05',
    true,
    1,
  ],
])('a tick that comes %s', (_name, times, now, fires, missed) => {
  expect(times.decide(at('01-01T02:00'), at(now))).toEqual({ fires, missed });
});

test('the next run counts from the end of a long one', () => {
  const [planned, end] = [at('01-01T02:10'), at('01-01T02:25')];
  expect(timetable(cron('*/10 * * * *')).afterEnd(planned, end)).toEqual({
    next: at('01-01T02:30'),
    missed: 2,
  });
  expect(timetable({ kind: 'interval', minutes: 10 }).afterEnd(planned, end)).toEqual({
    next: at('01-01T02:35'),
    missed: 0,
  });
});

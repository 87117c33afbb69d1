import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { ScheduleNotice } from '@ouroboros-hermes/supervisor/schedule/notices';
import { type Row, withRunsJoined } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import type { Need } from '@ouroboros-hermes/supervisor/session/store/summary';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { inFolder, ofJob } from './filter.ts';
import { inboxOf } from './items.ts';

const NOW = Date.parse('2026-06-10T08:00:00Z');
const hoursAgo = (hours: number): string => new Date(NOW - hours * 3_600_000).toISOString();

function row(id: string, hours: number, kind?: Need['kind'], more: Partial<Row> = {}): Row {
  return {
    session_id: id,
    status: 'completed',
    reason: 'answered',
    launched_at: hoursAgo(hours),
    updated_at: hoursAgo(hours),
    cwd: '/work',
    title: 'A task.',
    launches: 1,
    need: kind && { kind, message: '', next_commands: [] },
    ...more,
  };
}

const job = { id: 'a1b2', name: 'Nightly Report' };
const FIRING = { job, schedule: { schedule_id: 'sched', name: job.name, due: '', missed: 0 } };

function notice(kind: ScheduleNotice['kind'], schedule_id = 'sched'): ScheduleNotice {
  const name = schedule_id === 'sched' ? job.name : schedule_id;
  const job_id = schedule_id === 'sched' ? job.id : null;
  return {
    kind,
    schedule_id,
    job_id,
    name,
    cwd: '/work',
    at: hoursAgo(1),
    message: '',
    next_commands: [],
  };
}

const inbox = (rows: Row[], notices: ScheduleNotice[] = []) =>
  inboxOf(rows, notices, NOW, (id) => `status ${id}`);
const ids = (...rows: Row[]) => inbox(rows).map(({ session_id }) => session_id);

test('the most pressing comes first, then the newest, and a good session not at all', () => {
  const rows = [
    row('good', 1),
    row('f', 2, 'failed'),
    row('d1', 3, 'denied'),
    row('d2', 4, 'denied'),
    row('old', 8 * 24, 'failed'),
    row('w', 9 * 24, 'waiting'),
  ];
  const items = inbox(rows, [notice('drifted'), notice('missed'), notice('not_started')]);
  expect(items.map(({ kind, session_id }) => `${kind} ${session_id}`)).toEqual([
    'waiting w',
    'denied d1',
    'denied d2',
    'failed null',
    'failed f',
    'missed null',
    'drifted null',
  ]);
});

test('a job has one item, which outlasts a good firing by up to a day, but not a run by hand', () => {
  const [night, earlier] = [row('night', 5, 'denied', FIRING), row('old', 29, 'denied', FIRING)];
  const good = row('good', 1, undefined, FIRING);
  expect(ids(night, earlier)).toEqual(['night']);
  expect(ids(good, night, earlier)).toEqual(['night']);
  expect(ids(good, earlier)).toEqual([]);
  expect(ids({ ...good, status: 'running' }, earlier)).toEqual(['old']);
  expect(ids(row('by hand', 1, undefined, { job }), night)).toEqual([]);
  expect(ids({ ...good, launches: 2 }, night)).toEqual([]);
});

test('a timer that is off is told once', () => {
  const items = inbox([], [notice('no_tick'), notice('no_tick', 'other')]);
  expect(items).toMatchObject([{ job: null, message: expect.stringContaining('2 jobs') }]);
});

test('a session that an earlier release stored is there too', () => {
  const stored = row('old', 1, undefined, { launches: undefined, status: 'failed' });
  expect(inbox([stored])).toMatchObject([
    { kind: 'failed', files_changed: null, next_commands: [{ command: 'status old' }] },
  ]);
});

test("an Ouroboros run is one item, with an earlier step's denial", () => {
  const call = { run: 'r', role: 'worker', goal: 'Goal', step: '' } as const;
  const steps = [
    row('second', 1, undefined, { call, denials: 0, files_changed: 1 }),
    row('first', 2, 'denied', { call, denials: 2, files_changed: 2 }),
  ];
  expect(inbox(withRunsJoined(steps))).toMatchObject([
    { kind: 'denied', denials: 2, files_changed: 3 },
  ]);
});

test.each(['nightly report', ' Nightly Report ', 'a1b2', 'sched'])('--job %j finds it', (name) => {
  const [firing, own] = [row('a', 1, undefined, FIRING), notice('missed')];
  const listing = { rows: [firing, row('b', 2)], notices: [own, notice('missed', 'other')] };
  expect(ofJob(listing, name)).toEqual({ rows: [firing], notices: [own] });
});

test('--here follows links, and leaves out other folders', () => {
  const [folder, link] = [scratch(), join(scratch(), 'link')];
  symlinkSync(folder, link);
  const own = row('a', 1, undefined, { cwd: link });
  const rows = [own, row('b', 1), row('damaged', 1, undefined, { cwd: '' })];
  expect(inFolder({ rows, notices: [notice('missed')] }, folder)).toEqual({
    rows: [own],
    notices: [],
  });
});

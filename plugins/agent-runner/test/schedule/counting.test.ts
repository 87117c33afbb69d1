import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { foldersWithWork } from '@ouroboros-hermes/supervisor/schedule/due';
import { writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { job, makeDue, Planner } from './planner.ts';

const fromNow = (minutes: number): string => new Date(Date.now() + minutes * 60_000).toISOString();
const overdue = (id: string, times: number) =>
  job(id, {
    schedule: { kind: 'interval', minutes: 60 },
    next_run_at: fromNow(-10),
    repeat: { times, completed: 0 },
  });
const tick = async (planner: Planner) => (await planner.cli('schedule', 'tick')).json;
const listed = async (planner: Planner) => (await planner.cli('schedule', 'list')).json;

test('`hermes pause` leaves a run due, and says so once', async () => {
  const planner = new Planner();
  await planner.import(overdue('aa', 1));
  await planner.add();
  writeTree(planner.home, { ESTOP: '' });

  expect((await tick(planner)).not_started).toMatchObject([{ code: 'schedule_stopped' }]);
  expect(await foldersWithWork(planner.stateDir, new Date())).toEqual([]);
  expect(await listed(planner)).toMatchObject({
    schedules: [{ state: 'scheduled', repeat: { completed: 0 } }],
    notices: [{ message: expect.stringContaining('until `hermes resume`') }],
  });

  rmSync(join(planner.home, 'ESTOP'));
  expect((await tick(planner)).missed).toMatchObject([{ cause: 'paused' }]);
  expect(planner.starts).toBe(1);
  expect((await listed(planner)).schedules).toMatchObject([{ state: 'finished' }]);
});

test('a run that could not start does not count against repeat', async () => {
  const planner = new Planner();
  await planner.import(overdue('aa', 1));
  const [{ schedule_id }] = (await planner.add()).json.schedules;
  writeTree(planner.user.project, { 'hermes-policy.yaml': 'deny: [hermes:launch]\n' });

  expect((await tick(planner)).not_started).toHaveLength(1);
  const [entry] = (await listed(planner)).schedules;
  expect(entry).toMatchObject({ state: 'scheduled', repeat: { completed: 0 } });
  expect(Date.parse(entry.next_run)).toBeGreaterThan(Date.now());

  rmSync(join(planner.user.project, 'hermes-policy.yaml'));
  makeDue(planner.stateDir, schedule_id);
  expect((await tick(planner)).started).toHaveLength(1);
  expect((await listed(planner)).schedules).toMatchObject([{ state: 'finished' }]);
});

test('a removed job makes no run again, whether it is added anew or given back', async () => {
  const planner = new Planner();
  const once = job('once', { schedule: { kind: 'once', run_at: fromNow(-0.1) } });
  const jobs = [overdue('spent', 1), overdue('more', 3), once];
  await planner.import(...jobs);
  await planner.add();
  expect((await tick(planner)).started).toHaveLength(3);

  planner.store(...jobs.map((each) => ({ ...each, enabled: false })));
  const offers = [];
  for (const { id } of jobs)
    offers.push((await planner.cli('schedule', 'remove', id)).json.next_commands);
  expect(offers).toMatchObject([
    [],
    [{ reason: expect.stringMatching(/may run it at once.*2 runs left/) }],
    [],
  ]);

  planner.store(...jobs);
  expect((await planner.add()).json).toMatchObject({
    schedules: [{ name: 'Job more', repeat: { times: 3, completed: 1 } }],
    skipped: { length: 2 },
  });
  expect((await tick(planner)).started).toEqual([]);
});

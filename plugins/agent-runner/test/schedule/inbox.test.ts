import { expect, test } from 'vitest';
import { job, makeDue, Planner } from './planner.ts';

test('status has what failed, was missed and drifted, for every job or for one', async () => {
  const planner = new Planner();
  const hourly = job('aa', { schedule: { kind: 'interval', minutes: 60 } });
  await planner.import(hourly, job('bb'));
  const [{ schedule_id: id }] = (await planner.add()).json.schedules.filter(
    ({ name }: { name: string }) => name === 'Job aa',
  );
  makeDue(planner.stateDir, id, new Date(Date.now() - 3.5 * 3_600_000));
  await planner.cli('schedule', 'tick');
  planner.store(hourly, job('bb', { prompt: 'Say more.' }));

  const kinds = async (...flags: string[]): Promise<string[]> =>
    (await planner.cli('status', ...flags)).json.inbox.map(
      (item: { kind: string; job: string }) => `${item.kind} ${item.job}`,
    );
  expect(await kinds()).toEqual(['failed Job aa', 'missed Job aa', 'drifted Job bb']);
  expect(await kinds('--job', 'aa')).toEqual(['failed Job aa', 'missed Job aa']);
  const { stdout } = await planner.user.binary('agent-runner', ['status', '--job', 'job BB']);
  expect(stdout).toMatch(/^Needs you \(1\)\n +drifted +Job bb [^]*cron import[^]*schedule add/);
  expect((await planner.cli('status', 'last', '--job', 'aa')).json.error.code).toBe('usage');
});

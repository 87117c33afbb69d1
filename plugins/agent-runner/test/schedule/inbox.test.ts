import { rmSync } from 'node:fs';
import type { Row } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import { writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { withSchedules } from '../../src/inbox/schedules.ts';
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
  expect(await kinds('--job', 'bb')).toEqual(['drifted Job bb']);
  const { stdout } = await planner.user.binary('agent-runner', ['status', '--job', 'job BB']);
  expect(stdout).toMatch(/^Needs you \(1\)\n +drifted +Job bb [^]*cron import[^]*schedule add/);
  expect((await planner.cli('status', 'last', '--job', 'aa')).json.error.code).toBe('usage');
});

test('a denial leads straight to a wider schedule only while the handoff holds what was reviewed', async () => {
  const planner = new Planner();
  const own = job('aa', { script: 'own.sh' });
  writeTree(planner.home, { 'scripts/own.sh': 'echo 1\n' });
  await planner.import(own, job('bb'));
  const [{ schedule_id }] = (await planner.add('--job', 'aa')).json.schedules;
  makeDue(planner.stateDir, schedule_id);
  await planner.cli('schedule', 'tick');
  const denied: Row = {
    ...(await planner.cli('status')).json.sessions[0],
    schedule: { schedule_id, name: '', due: '', missed: 0 },
    need: { kind: 'denied', message: '', scopes: ['filesystem:write'], next_commands: [] },
  };
  const offered = async () => {
    const caller = { program: 'ooo-hermes', state_dir: null };
    const { rows } = await withSchedules([denied], planner.stateDir, caller);
    return rows[0]!.need!.next_commands.map(({ command }) => command.split(' ', 3).join(' '));
  };
  const [review, add] = ['ooo-hermes cron import', 'ooo-hermes schedule add'];

  await planner.import({ ...own, enabled: false }, job('bb', { prompt: 'Say more.' }));
  expect(await offered()).toEqual([add]);
  await planner.import({ ...own, prompt: 'Say goodbye.' });
  expect(await offered()).toEqual([review, add]);
  writeTree(planner.home, { 'scripts/own.sh': 'echo 2\n' });
  await planner.import(own);
  expect(await offered()).toEqual([review, add]);
  rmSync(planner.handoff, { recursive: true });
  expect(await offered()).toEqual([review, add]);
});

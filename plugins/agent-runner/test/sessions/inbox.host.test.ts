import { call, pluginBinary, run, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { job, makeDue } from '../schedule/planner.ts';
import { Rig } from '../support/rig.ts';

const rig = await Rig.create([
  'filesystem:read',
  'hermes:launch',
  'filesystem:write',
  'hermes:cron',
]);
const { model, user } = rig;

const status = async (...flags: string[]): Promise<string> =>
  (await user.binary('agent-runner', ['status', ...flags])).stdout;

async function paste(command: string): Promise<void> {
  const line = command.replace('ooo-hermes', `node ${pluginBinary('agent-runner')}`);
  const result = await run('/bin/sh', ['-c', line], { cwd: user.project, env: user.env });
  expect(result.code, result.stderr).toBe(0);
}

test('status opens with a denial, and the one command under it clears that', async () => {
  const build = call('terminal', { command: 'echo built > out.txt' });
  const plan = call('write_file', { path: 'plan.md', content: 'Build.' });
  const id = (await rig.cli(['run', model.on('Build it.', plan, build, say('No result.'))])).json
    .session_id;
  model.on('Carry on with the task', build, say('Built.'));

  const shown = await status();
  expect(shown).toMatch(
    new RegExp(`^Needs you \\(1\\)\n +denied +${id} +${user.project} .* 1 file changed, 1 denial`),
  );
  expect(await status('--here')).toContain(id);
  expect(await status('--job', 'nightly')).toContain('No job "nightly" has run');
  writeTree(user.project, { 'other/.keep': '' });
  const elsewhere = await rig.cli(['status', '--here'], { cwd: rig.inProject('other') });
  expect(elsewhere.json).toMatchObject({ inbox: [], sessions: [] });

  await paste(/^ +(ooo plugin trust .*)$/m.exec(shown)![1]!);
  expect(rig.read('out.txt')).toBe('built\n');
  expect(await status()).toMatch(new RegExp(`^Nothing needs you[^]*${id} +completed .* 2 +0 `));
});

test("a firing's denial leads to that scope for the later firings too", async () => {
  const note = call('write_file', { path: 'night.md', content: 'Quiet.' });
  const jobs = [job('night', { prompt: model.on('Say how the night was.', note, say('Done.')) })];
  writeTree(rig.hermesHome, { 'cron/jobs.json': JSON.stringify({ jobs }) });
  await user.binary('automation-adapter', ['import', rig.hermesHome, '--out', '../jobs']);
  const added = await rig.cli(['schedule', 'add', '--from', '../jobs', '--confirm', 'hermes:cron']);
  const fire = async (): Promise<void> => {
    makeDue(rig.stateDir, added.json.schedules[0].schedule_id);
    await rig.cli(['schedule', 'tick']);
  };

  await fire();
  const list = await user.binary('agent-runner', ['schedule', 'list']);
  expect(list.stdout).toContain('completed, 1 denial');
  const shown = await status('--job', 'night');
  expect(shown).toMatch(/denied .* Job night [^]* resume \w+ --amend filesystem:write/);
  await paste(/^ +(ooo-hermes schedule add .*)$/m.exec(shown)![1]!);
  await fire();

  expect(rig.read('night.md')).toBe('Quiet.');
  expect(await status('--job', 'night')).not.toContain('schedule add');
});

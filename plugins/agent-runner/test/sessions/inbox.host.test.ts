import { call, pluginBinary, run, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Rig } from '../support/rig.ts';

const rig = await Rig.create(['filesystem:read', 'hermes:launch', 'filesystem:write']);
const { model, user } = rig;

const status = async (...flags: string[]): Promise<string> =>
  (await user.binary('agent-runner', ['status', ...flags])).stdout;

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

  const step = /^ +(ooo plugin trust .*)$/m.exec(shown)![1]!;
  const line = step.replace('ooo-hermes', `node ${pluginBinary('agent-runner')}`);
  expect((await run('/bin/sh', ['-c', line], { cwd: user.project, env: user.env })).code).toBe(0);
  expect(rig.read('out.txt')).toBe('built\n');
  expect(await status()).toMatch(new RegExp(`^Nothing needs you[^]*${id} +completed .* 2 +0 `));
});

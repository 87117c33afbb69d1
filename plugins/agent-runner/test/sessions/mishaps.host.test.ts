import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { call, callDeferred, say, textOf, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, eventually, Rig } from '../support/rig.ts';

const rig = await Rig.create(EVERYDAY);

test('a model that says nothing has not answered, though Hermes exits 0', async () => {
  const { code, json } = await rig.cli(['run', rig.model.on('stay silent', say(''))]);
  expect(code).toBe(1);
  expect(json).toMatchObject({ status: 'failed', reason: 'hermes_failed' });
  expect(json.message).toMatch(/empty[ _](?:content|response)/);
});

test('a prompt may begin as a list does, and a mistyped toolset is named', async () => {
  const prompt = `- ${rig.model.on('water the ferns', say('Watered.'))}\n- sweep`;
  const { json } = await rig.ooo(['run', prompt, '--toolsets', 'file,flie']);
  expect(json.answer).toBe('Watered.');
  expect(json.warnings).toEqual([expect.stringContaining('no toolset named flie.')]);
});

test('a resume sends a long unheard prompt whole, and outlives a further folder', async () => {
  const cue = rig.model.on('count the hedges', say('Counted.'));
  const prompt = `${'hedge '.repeat(40_000)}${cue}`;
  writeTree(rig.user.project, { 'task.md': prompt });
  const further = join(rig.user.root, 'further');
  mkdirSync(further);
  const first = await rig.cli([
    'run',
    '--prompt-file',
    'task.md',
    '--add-dir',
    further,
    '--secret',
    'UNSET_TOKEN',
  ]);
  expect(first.json.reason).toBe('secret_missing');
  rmSync(further, { recursive: true });

  expect((await rig.cli(['resume', 'last'])).json.answer).toBe('Counted.');
  expect(textOf(rig.model.requests(cue)[0]?.messages.at(-1)).includes(prompt)).toBe(true);
});

test("an export is kept out of the user's Hermes home, whichever home the session had", async () => {
  await rig.cli(['run', 'anything', '--hermes', '/bin/true']);
  const { json } = await rig.cli([
    'export',
    'last',
    '--out',
    join(rig.hermesHome, 'skills', 'out'),
  ]);
  expect(json.error?.code).toBe('output_protected');
});

test('a prompt in the place of an id is no session, whatever it holds', async () => {
  expect((await rig.cli(['resume', 'now fix main.ts'])).json.error?.code).toBe('session_not_found');
});

test('a run whose progress nobody reads any more still ends with its own exit code', async () => {
  const command = rig.spawnCli([
    'run',
    rig.model.on('take notes', callDeferred('todo'), say('Noted.')),
  ]);
  await once(command.stderr, 'data');
  command.stderr.destroy();
  expect(await once(command, 'exit')).toEqual([0, null]);
});

test("what Hermes keeps in a home inside the workspace is not among the agent's changes", async () => {
  const home = rig.home('shed/hermes-home');
  const write = call('write_file', { path: 'list.md', content: 'Twine.' });
  const cue = rig.model.on('write the list', write, say('Written.'));
  const { json } = await rig.cli(['run', cue, '--home', home, '--cwd', join(home, '..')]);
  expect(json.changed_files.map(({ path }) => path)).toEqual([join(home, '..', 'list.md')]);
});

test('a chat in which nothing was said has no task to carry on with', async () => {
  const { session_id: id } = (await rig.cli(['chat', '--detach'])).json;
  await eventually(() => expect(rig.records(id, 'gate_armed')).toHaveLength(1));
  await rig.cli(['stop', id]);
  expect((await rig.cli(['resume', id])).json.error?.message).toContain('Give a PROMPT');
});

test('several prunes at once delete each session once', async () => {
  const { sessions } = (await rig.cli(['status'])).json;
  const prunes = await Promise.all([1, 2, 3, 4].map(() => rig.cli(['prune', '--older-than', '0'])));
  expect(prunes.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(prunes.flatMap(({ json }) => json.pruned)).toHaveLength(sessions.length);
  expect(readdirSync(join(rig.stateDir, 'sessions'))).toEqual([]);
});

import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { say, textOf, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from './rig.ts';

const rig = await Rig.create(EVERYDAY);

test('a model that says nothing has not answered, though Hermes exits 0', async () => {
  const { code, json } = await rig.cli(['run', rig.model.on('stay silent', say(''))]);
  expect(code).toBe(1);
  expect(json).toMatchObject({ status: 'failed', reason: 'hermes_failed' });
  expect(json.message).toContain('empty content');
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

import { existsSync } from 'node:fs';
import { call, say } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { shellIn } from '@ouroboros-hermes/supervisor/test/repositories';
import { EVERYDAY, Rig } from '../support/rig.ts';

const rig = await Rig.create(EVERYDAY);
const { model, user } = rig;
shellIn(user.project, 'git init -q; truncate -s 40M unsaved.bin');

test("file tools cannot configure git, nor delete the user's file by an odd header", async () => {
  const before = rig.read('.git/config');
  const cue = model.on(
    'cue-file-tools',
    call('write_file', { path: '.git/config', content: '[core]\nfsmonitor = ./mine\n' }),
    call('write_file', { path: 'plain.txt', content: 'fine' }),
    call('patch', { mode: 'patch', patch: '*** Add File: .git/hooks/pre-commit\n+true' }),
    call('patch', { mode: 'patch', patch: '*** Delete\u00a0File: unsaved.bin' }),
    call('terminal', { command: 'git remote add origin ../elsewhere.git' }),
    say('Done.'),
  );
  const { json } = await rig.cli(['run', cue]);

  expect(json.denied).toMatchObject([
    { tool: 'write_file', reason: 'protected_path' },
    { tool: 'patch', reason: 'protected_path' },
    { tool: 'patch', scopes: ['system:destructive'] },
  ]);
  expect(rig.read('.git/config').replace(before, '')).toMatch(/^\[remote "origin"\]/);
  expect(existsSync(rig.inProject('.git/hooks/pre-commit'))).toBe(false);
  expect([existsSync(rig.inProject('unsaved.bin')), rig.read('plain.txt')]).toEqual([true, 'fine']);
  expect(json.warnings).toEqual([]);
});

test('the report warns of a hook and a setting that a command added', async () => {
  const command =
    'git config core.pager ./mine; echo true > .git/hooks/pre-push; chmod +x .git/hooks/pre-push';
  const cue = model.on('cue-commands', call('terminal', { command }), say('Done.'));
  const { json } = await rig.cli(['run', cue]);

  expect(json).toMatchObject({ status: 'completed', denied: [] });
  expect(json.warnings).toEqual([
    expect.stringContaining(`core.pager in ${rig.inProject('.git/config')}`),
    expect.stringContaining(`hook ${rig.inProject('.git/hooks/pre-push')}`),
  ]);
  expect(rig.records(json.session_id, 'workspace_changed')[0]?.git_programs).toHaveLength(2);
});

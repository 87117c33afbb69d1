import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ScratchUser, scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { tryLock } from '@ouroboros-hermes/supervisor/session/store/lock';
import { Workspace } from '@ouroboros-hermes/supervisor/test/workspace';
import { recordsFolder } from '@ouroboros-hermes/supervisor/workspace/changes/record';

async function afterALaunch() {
  const user = new ScratchUser(scratch());
  const stateDir = join(user.home, '.ouroboros/plugin-state/hermes-agent-runner');
  const workspace = new Workspace(user.project, stateDir);
  workspace.shell(`printf '\\told \\r\\n' > a.txt`);
  await workspace.launch(`printf '\\tnew \\r\\n' > a.txt`);
  const type = (line: string, cwd = user.project) =>
    user.binary('agent-runner', line.split(' '), { cwd });
  const json = async (line: string, cwd?: string) => {
    const { code, stdout } = await type(`${line} --json`, cwd);
    return { code, ...JSON.parse(stdout) };
  };
  return { user, stateDir, workspace, type, json };
}

test('with no id, both take the newest session of this folder, and of no other', async () => {
  const { user, stateDir, workspace, type, json } = await afterALaunch();
  const elsewhere = new Workspace(scratch(), stateDir);
  await elsewhere.launch('echo later > b.txt');

  expect((await type('diff')).stdout).toBe(
    'diff --git a/a.txt b/a.txt\n--- a/a.txt\n+++ b/a.txt\n@@ -1,1 +1,1 @@\n-\told \r\n+\tnew \r\n',
  );
  expect(await json('diff last')).toMatchObject({
    files: [{ path: join(elsewhere.cwd, 'b.txt'), change: 'added' }],
  });
  expect(await json('status here')).toMatchObject({ session_id: workspace.session.id });
  expect(await json('undo', user.home)).toMatchObject({
    code: 2,
    error: { code: 'session_not_found' },
  });
  expect(await json('undo')).toMatchObject({
    code: 0,
    restored: [{ path: join(user.project, 'a.txt') }],
    kept: [],
  });
  expect((await type('undo')).stdout).toContain('Nothing to undo');
  expect(elsewhere.read('b.txt')).toBe('later\n');
});

test('a running session can be compared, and keeps an undo from its files', async () => {
  const { user, stateDir, workspace, json } = await afterALaunch();
  const running = new Workspace(user.project, stateDir);
  tryLock(running.session.path('locks'));
  await running.begin();
  running.shell('echo more > b.txt');

  expect((await json('diff')).patch).toContain('+more');
  expect(await json('undo')).toMatchObject({ code: 75, error: { code: 'session_running' } });
  expect(await json(`undo ${workspace.session.id}`)).toMatchObject({
    code: 1,
    error: { code: 'session_busy', message: expect.stringContaining(`stop ${running.session.id}`) },
  });
});

test.each([
  ['cut short', (text: string) => text.slice(0, 99), 'snapshot_unreadable'],
  [
    'with a relative path',
    (text: string) => text.replace('"path":"/', '"path":"'),
    'snapshot_unreadable',
  ],
  ['of a later release', (text: string) => text.replace('"1.0"', '"2.0"'), 'newer_format'],
])('a record %s is refused by name, and the session still exports', async (_how, damage, code) => {
  const { stateDir, workspace, json } = await afterALaunch();
  const file = join(recordsFolder(stateDir, workspace.session.id), '1.json');
  writeFileSync(file, damage(readFileSync(file, 'utf8')));

  for (const command of ['diff', 'undo'])
    expect(await json(command)).toMatchObject({
      code: 2,
      error: { code, message: expect.stringContaining(file) },
    });
  expect(await json('export here --out out')).toMatchObject({ code: 0 });
  expect(workspace.read('out/changes.patch')).toContain(file);
});

test('prune frees the store', async () => {
  const { stateDir, json } = await afterALaunch();
  expect(await json('prune')).toMatchObject({ freed_bytes: 0 });
  expect(await json('prune --older-than 0')).toMatchObject({ freed_bytes: 14 });
  expect(readdirSync(join(stateDir, 'snapshots'))).toEqual(['changes', 'locks']);
});

import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Session } from './store/store.ts';
import { changesSinceBaseline, saveBaseline } from './workspace-changes.ts';

test('changes are told with hashes, leaving out our state and what tools make', async () => {
  const cwd = scratch({ 'same.txt': 'same', 'edited.txt': 'old', 'deep/gone.txt': 'gone' });
  const session = Session.create(join(cwd, 'state'));
  const workspace = { cwd, add_dirs: [] };
  mkdirSync(session.folder, { recursive: true });
  await saveBaseline(session, workspace);

  writeTree(cwd, { 'edited.txt': 'newer', 'deep/new.txt': 'new', 'node_modules/a/index.js': '' });
  rmSync(join(cwd, 'deep/gone.txt'));
  symlinkSync('/', join(cwd, 'link'));

  expect(
    await changesSinceBaseline(session, workspace, ['ssh://host/x', join(cwd, 'same.txt')]),
  ).toEqual({
    complete: true,
    files: [
      { path: join(cwd, 'deep/gone.txt'), change: 'deleted', sha256: null },
      { path: join(cwd, 'deep/new.txt'), change: 'added', sha256: sha256('new') },
      { path: join(cwd, 'edited.txt'), change: 'modified', sha256: sha256('newer') },
      { path: join(cwd, 'link'), change: 'added', sha256: null },
    ],
  });
});

test.each([
  ['1.7', 1],
  ['2.0', undefined],
])('a baseline of version %s tells %s changes', async (version, changes) => {
  const workspace = { cwd: scratch(), add_dirs: [] };
  const session = Session.create(scratch());
  mkdirSync(session.folder, { recursive: true });
  await saveBaseline(session, workspace);
  const file = session.path('baseline');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"1.0"', `"${version}"`));

  writeTree(workspace.cwd, { 'new.txt': 'new' });

  expect((await changesSinceBaseline(session, workspace, []))?.files.length).toBe(changes);
});

// macOS refuses such names.
test.runIf(process.platform === 'linux')('a name need not be UTF-8', async () => {
  const cwd = scratch({ 'café/same.txt': 'same' });
  const latin1 = (name) => Buffer.concat([Buffer.from(`${cwd}/`), Buffer.from(name, 'latin1')]);
  writeFileSync(latin1('olé'), 'old');
  const session = Session.create(join(cwd, 'state'));
  const workspace = { cwd, add_dirs: [] };
  mkdirSync(session.folder, { recursive: true });
  await saveBaseline(session, workspace);

  rmSync(latin1('olé'));
  mkdirSync(latin1('café'));
  writeFileSync(latin1('café/menu'), 'bytes');
  writeTree(cwd, { 'caf\\xe9/menu': 'namesake', 'café/menu': 'text' });

  expect((await changesSinceBaseline(session, workspace, []))?.files).toEqual([
    { path: `${cwd}/caf\\x5cxe9/menu`, change: 'added', sha256: sha256('namesake') },
    { path: `${cwd}/caf\\xe9/menu`, change: 'added', sha256: sha256('bytes') },
    { path: `${cwd}/café/menu`, change: 'added', sha256: sha256('text') },
    { path: `${cwd}/ol\\xe9`, change: 'deleted', sha256: null },
  ]);
});

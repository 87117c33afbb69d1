import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/internal';
import { scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Session } from '../session/store/store.ts';
import { changesSinceBaseline, saveBaseline } from './changes.ts';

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

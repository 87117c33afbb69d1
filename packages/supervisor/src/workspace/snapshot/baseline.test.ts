import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Workspace } from '../../../test/workspace.ts';
import { sessionReport } from '../../report/session-report.ts';
import { Store, storesFolder } from './store.ts';

test('changes are told with hashes, leaving out our state and what tools make', async () => {
  const cwd = scratch({ 'same.txt': 'same', 'edited.txt': 'old', 'deep/gone.txt': 'gone' });
  const workspace = new Workspace(cwd, join(cwd, 'state'));

  const told = await workspace.launch(
    'printf new | tee edited.txt deep/new.txt; touch same.txt; rm deep/gone.txt; ln -s / link; mkdir node_modules; touch node_modules/a',
  );

  expect(told.complete).toBe(true);
  expect(told.files).toEqual([
    { path: join(cwd, 'deep/gone.txt'), change: 'deleted', sha256: null },
    { path: join(cwd, 'deep/new.txt'), change: 'added', sha256: sha256('new') },
    { path: join(cwd, 'edited.txt'), change: 'modified', sha256: sha256('new') },
    { path: join(cwd, 'link'), change: 'added', sha256: null },
  ]);
});

test('the store is private, and holds each content once', async () => {
  const workspace = Workspace.with('echo same | tee a b');
  await workspace.launch('cp a c');
  const { stateDir } = workspace.session;
  await new Workspace(workspace.cwd, stateDir).launch('true');

  const { objects } = Store.of(stateDir, workspace.cwd);
  expect(readdirSync(objects)).toEqual([sha256('same\n')]);
  for (const path of [storesFolder(stateDir), join(objects, sha256('same\n'))])
    expect(statSync(path).mode & 0o077).toBe(0);
});

test('an edit that keeps the size and the time is saved, and so is all after a damaged index', async () => {
  const workspace = Workspace.with('echo 1 > a; touch -t 202001010000 a; sleep 0.1');
  await workspace.launch('true');
  for (const [content, damages] of [
    ['2', false],
    ['3', true],
  ] as const) {
    workspace.shell(`echo ${content} > a; touch -t 202001010000 a`);
    if (damages)
      writeFileSync(Store.of(workspace.session.stateDir, workspace.cwd).index, '{"paths":');
    const next = new Workspace(workspace.cwd, workspace.session.stateDir);
    await next.launch('rm a');
    next.undo();
    expect(next.read('a')).toBe(`${content}\n`);
  }
});

test('past 5,000 changes, all are counted and undone, and what a call wrote is still named', async () => {
  const workspace = new Workspace();
  await workspace.begin({ writes: ['zz.txt'] });
  writeTree(workspace.cwd, {
    ...Object.fromEntries(Array.from({ length: 5100 }, (_, at) => [`out/${at}`, ''])),
    'zz.txt': 'mine',
  });
  await workspace.end();

  const { changed_files, changes, warnings } = sessionReport(workspace.session, workspace.state);
  expect([changed_files.length, changes.added]).toEqual([5000, 5101]);
  expect(changed_files.at(-1)?.path).toBe(join(workspace.cwd, 'zz.txt'));
  expect(warnings).toEqual([expect.stringContaining('only 5000')]);
  workspace.undo();
  expect(workspace.picture()).toEqual({});
});

test('past the limit of bytes, the smallest files are saved, and those that a call names', async () => {
  const workspace = Workspace.with('echo small > small; seq 30 | tee named large');
  await workspace.launch('rm small named large', { limits: { bytes: 85 }, writes: ['named'] });
  expect(workspace.undo()).toEqual({
    restored: { small: 'recreated', named: 'recreated' },
    kept: { large: 'not_saved' },
  });
});

test('past the limit of entries, a file that was never listed does not pass for added', async () => {
  const workspace = Workspace.with(
    'mkdir -p deep node_modules/a; echo old | tee top deep/mine deep/named node_modules/a/named',
  );
  const writes = ['deep/named', 'deep/added', 'node_modules/a/named'];

  const told = await workspace.launch(`echo new | tee top ${writes.join(' ')}`, {
    limits: { entries: 4 },
    writes,
  });

  expect(told.complete).toBe(false);
  expect(workspace.patch()).toMatch(/^# The workspace was too large/);
  expect(workspace.undo().restored).toEqual({
    top: 'reverted',
    'deep/named': 'reverted',
    'deep/added': 'removed',
    'node_modules/a/named': 'reverted',
  });
  expect(workspace.read('deep/mine')).toBe('old\n');
});

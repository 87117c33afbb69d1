import { readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Workspace } from '../../../test/workspace.ts';
import { storesFolder } from '../snapshot/store.ts';
import { freeStores } from './free-stores.ts';
import { recordsFolder } from './record.ts';

async function twoSessions() {
  const older = Workspace.with('echo first > a');
  const { stateDir } = older.session;
  await older.launch('echo second > a');
  const newer = new Workspace(older.cwd, stateDir);
  const prune = ({ session }: Workspace): number => {
    rmSync(session.folder, { recursive: true });
    return freeStores(stateDir, [], false);
  };
  return { older, newer, stateDir, prune };
}

test('only what no session needs is freed, and all goes with the last', async () => {
  const { older, newer, stateDir, prune } = await twoSessions();
  await newer.launch('echo third > a');

  expect(freeStores(stateDir, [older.session.id], true)).toBe('first\n'.length);
  expect(prune(older)).toBe('first\n'.length);
  newer.undo();
  expect(newer.read('a')).toBe('second\n');

  expect(prune(newer)).toBe('second\nthird\n'.length);
  expect(readdirSync(storesFolder(stateDir))).toEqual(['changes', 'locks']);
  expect(readdirSync(recordsFolder(stateDir))).toEqual([]);
});

test('a store is left alone while a launch stands on it', async () => {
  const { older, newer, prune } = await twoSessions();
  await newer.begin();
  expect(prune(older)).toBe(0);
  newer.shell('rm a');
  await newer.end();
  newer.undo();
  expect(newer.read('a')).toBe('second\n');
});

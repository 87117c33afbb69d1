import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EVERY_KIND, pictureOf, Workspace } from '../../../test/workspace.ts';
import { sessionChanges } from '../changes/session-changes.ts';
import { Store } from '../snapshot/store.ts';
import { commandToTakeBack } from './git-commands.ts';

const NOTHING = { restored: {}, kept: {} };

/** Folders whose entries cannot be replaced. Modes would not hold root. */
const shut = vi.hoisted(() => new Set<string>());
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const renameSync: typeof fs.renameSync = (from, to) => {
    if ([...shut].some((folder) => String(to).startsWith(folder)))
      throw Object.assign(new Error('EACCES: permission denied'), {
        code: 'EACCES',
        syscall: 'rename',
      });
    fs.renameSync(from, to);
  };
  return { ...fs, renameSync };
});

test('contents, modes, links and folders come back, and a redo reverses that', async () => {
  const workspace = Workspace.with(EVERY_KIND.before);
  onTestFinished(() => workspace.shell(EVERY_KIND.unlock));
  const before = workspace.picture();
  await workspace.launch(EVERY_KIND.script);
  const after = workspace.picture();

  expect(workspace.undo(true)).toEqual(NOTHING);
  const { restored, kept } = workspace.undo();
  expect([workspace.picture(), kept]).toEqual([before, {}]);
  expect(restored).toMatchObject({
    'src/a.txt': 'reverted',
    locked: 'reverted',
    private: 'recreated',
    new: 'removed',
  });
  expect(workspace.undo()).toEqual(NOTHING);

  expect(workspace.undo(true).kept).toEqual({});
  expect(workspace.picture()).toEqual(after);
});

// macOS refuses such names.
test.runIf(process.platform === 'linux')('a name may be any bytes', async () => {
  const workspace =
    Workspace.with(`echo old > "$(printf 'ol\\351')"; echo a > 'caf\\xe9'; echo b > "two
lines"; echo c > ./-rf`);
  const before = workspace.picture();
  const { files } = await workspace.launch(
    `rm ./*; mkdir "$(printf 'caf\\351')"; echo new > "$(printf 'caf\\351')/menu"`,
  );

  expect(files).toContainEqual({
    path: `${workspace.cwd}/caf\\xe9/menu`,
    change: 'added',
    sha256: sha256('new\n'),
  });
  expect(workspace.undo().kept).toEqual({});
  expect(workspace.picture()).toEqual(before);
});

test('what the user changed since is kept and named, by a redo too', async () => {
  const workspace = Workspace.with(
    'for name in edited removed remade plain; do echo old > $name; done',
  );
  await workspace.launch(
    'for name in edited removed plain; do echo agent > $name; done; rm remade; mkdir new; echo agent > new/its',
  );
  workspace.shell('echo user > edited; rm removed; echo user > remade; echo user > new/mine');

  expect(workspace.undo()).toEqual({
    restored: { plain: 'reverted', 'new/its': 'removed' },
    kept: {
      edited: 'changed_since',
      removed: 'changed_since',
      remade: 'changed_since',
      new: 'not_empty',
    },
  });
  expect(['edited', 'remade', 'new/mine'].map((name) => workspace.read(name))).toEqual(
    Array(3).fill('user\n'),
  );

  workspace.shell('echo user > plain');
  expect(workspace.undo(true).kept).toMatchObject({ plain: 'changed_since' });
  expect(workspace.read('plain')).toBe('user\n');
});

test('nothing is written or removed through a link', async () => {
  const outside = scratch({ added: 'agent\n', 'hard.txt': 'outside' });
  const untouched = pictureOf(outside);
  const workspace = Workspace.with('mkdir first second; echo old | tee first/a second/b hard.txt');
  await workspace.launch(
    `rm -r first second/b; ln -s ${outside} first; echo agent > second/added; ln -f ${outside}/hard.txt hard.txt`,
  );
  workspace.shell(`rm -r second; ln -s ${outside} second`);

  expect(workspace.undo().kept).toEqual({ 'second/b': 'changed_since' });
  expect([workspace.read('first/a'), workspace.read('hard.txt')]).toEqual(['old\n', 'old\n']);
  expect(pictureOf(outside)).toEqual(untouched);
});

test('what was not saved is named and left, and a giant is never read', async () => {
  const workspace = Workspace.with(
    'truncate -s 40M big gone; echo old > grown; mkdir -p .venv/lib old/node_modules/a',
  );
  await workspace.launch(`echo more >> big; rm gone; truncate -s 12G sparse grown; mkfifo pipe; rm -r old/node_modules
    mkdir -p node_modules/a new/__pycache__; touch new/__pycache__/a.pyc .venv/more`);

  const { restored, kept } = workspace.undo();
  expect(restored).toEqual({ new: 'removed' });
  expect(Object.keys(kept)).toEqual([
    '.venv',
    'big',
    'gone',
    'grown',
    'node_modules',
    'old/node_modules',
    'pipe',
    'sparse',
  ]);
  expect(new Set(Object.values(kept))).toEqual(new Set(['not_saved']));
  expect(statSync(join(workspace.cwd, 'sparse')).size).toBe(12 * 2 ** 30);

  workspace.shell('mv grown aside');
  expect(workspace.undo().restored).toEqual({ grown: 'reverted' });
  expect(workspace.read('grown')).toBe('old\n');
});

test('a damaged copy is never restored, and a lost one is saved again before its file goes', async () => {
  const workspace = Workspace.with('echo old > edited');
  await workspace.launch('echo agent > edited; echo added > added');
  const { objects } = Store.of(workspace.session.stateDir, workspace.cwd);
  writeFileSync(join(objects, sha256('old\n')), 'odd\n');
  rmSync(join(objects, sha256('added\n')));

  expect(workspace.undo()).toEqual({
    restored: { added: 'removed' },
    kept: { edited: 'not_saved' },
  });
  workspace.undo(true);
  expect([workspace.read('edited'), workspace.read('added')]).toEqual(['agent\n', 'added\n']);
});

test('a path that fails holds up no other, and a second undo finishes', async () => {
  const workspace = Workspace.with('mkdir shut; echo old | tee shut/a z');
  await workspace.launch('echo agent | tee shut/a z');
  shut.add(join(workspace.cwd, 'shut'));
  expect(workspace.undo()).toEqual({ restored: { z: 'reverted' }, kept: { 'shut/a': 'failed' } });

  shut.clear();
  expect(workspace.undo()).toEqual({ restored: { 'shut/a': 'reverted' }, kept: {} });
  expect(readdirSync(join(workspace.cwd, 'shut'))).toEqual(['a']);
});

test("all launches are undone, but not the user's edit between two", async () => {
  const workspace = Workspace.with('echo 0 | tee twice shared undone');
  await workspace.launch('echo 1 > undone');
  workspace.undo();
  await workspace.launch('echo 2 | tee twice shared undone passing');
  workspace.shell('echo user | tee shared mine');
  await workspace.launch('echo 3 | tee twice shared; rm passing');

  expect(workspace.undo().kept).toEqual({ shared: 'changed_since' });
  expect(['twice', 'undone', 'shared', 'mine'].map((name) => workspace.read(name))).toEqual([
    '0\n',
    '0\n',
    'user\n',
    'user\n',
  ]);
  expect(existsSync(join(workspace.cwd, 'passing'))).toBe(false);
});

test("what changed after the supervisor died may be the user's, and is kept", async () => {
  const workspace = Workspace.with('echo old | tee edited deleted');
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() - 60_000);
  (await workspace.begin({ dies: true })).markWatched();
  vi.useRealTimers();
  workspace.shell('echo user > edited; rm deleted');
  await workspace.end();

  expect(workspace.undo()).toEqual({
    restored: { deleted: 'recreated' },
    kept: { edited: 'not_watched' },
  });
});

test('the repository is never touched, and the printed command takes commits and branches back', async () => {
  const workspace =
    Workspace.with(`git init -qb main; echo '*.local' > .gitignore; echo old > a; git add .; git commit -qm Start
    git branch doomed; git tag v1; git pack-refs --all; echo wip > a; echo mine > notes.local`);
  const ofGit = () => pictureOf(join(workspace.cwd, '.git'));
  const untouched = ofGit();
  await workspace.begin();
  expect(ofGit()).toEqual(untouched);
  workspace.shell(`echo agent | tee a b notes.local; git add .; git commit -qm First; git checkout -qb topic
    git commit -q --allow-empty -m Second; git branch -qD doomed; git tag -a v2 -m v2`);
  const left = ofGit();

  expect(await workspace.end()).toMatchObject({ commits: 2 });
  workspace.undo();
  expect(ofGit()).toEqual(left);

  const command = commandToTakeBack(
    sessionChanges(workspace.session, workspace.state).repositories[0]!,
  )!;
  workspace.shell(
    `${command}; (git status -sb; git log --all --format=%s; git for-each-ref --format='%(refname)') > seen.local`,
  );
  expect(workspace.read('seen.local')).toBe(
    '## main\n M a\nStart\nrefs/heads/doomed\nrefs/heads/main\nrefs/tags/v1\n',
  );
  expect([workspace.read('a'), workspace.read('notes.local')]).toEqual(['wip\n', 'mine\n']);
});

test('that command refuses to drop a commit that the user made since', async () => {
  const workspace = Workspace.with('git init -qb main; git commit -q --allow-empty -m Start');
  await workspace.launch('git commit -q --allow-empty -m Agent');
  workspace.shell('git commit -q --allow-empty -m User');
  const command = commandToTakeBack(
    sessionChanges(workspace.session, workspace.state).repositories[0]!,
  )!;
  expect(() => workspace.shell(command)).toThrow('but expected');
});

import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { grantOf } from '../../../test/records.ts';
import { Workspace } from '../../../test/workspace.ts';
import type { Baseline } from '../../workspace/snapshot/baseline.ts';
import { verdictOn } from './judge.ts';
import { OwnFiles } from './own-files.ts';
import { placesOf } from '../places.ts';

const CODING = grantOf(['filesystem:read', 'filesystem:write', 'shell:execute']);

function agent(own = new OwnFiles()) {
  const root = scratch({ 'project/notes.md': 'mine', 'project/src/try.py': 'mine' });
  const cwd = join(root, 'project');
  const at = (name) => join(root, name);
  const places = placesOf({
    workspace: [cwd],
    temporary: at('temporary'),
    home: at('.hermes'),
    install: at('venv'),
    executable: at('bin/hermes'),
    skillFolders: [],
    stateDir: at('state'),
    userHome: root,
    lockfile: at('plugins.lock'),
    trustRoot: at('trust'),
  });
  /** The scopes that the call lacks. */
  const call = (tool, args, backend = 'local') => {
    const where = { backend, backendHost: null, cwd, userHome: root };
    const verdict = verdictOn({ tool, args, ...where }, CODING, places, own);
    if (verdict.allowed) own.expect(verdict.targets);
    return verdict.allowed ? [] : verdict.scopes;
  };
  const write = (path) => {
    call('write_file', { path, content: '' });
    writeFileSync(join(cwd, path), '');
  };
  return { cwd, call, write, shell: (command) => call('terminal', { command }) };
}

const DESTROYS = ['system:destructive'];

test.each([
  ['terminal', { command: 'rm try.py' }, []],
  ['terminal', { command: 'python try.py && rm -f ./try.py' }, []],
  ['terminal', { command: 'cd src && rm ../try.py' }, []],
  ['execute_code', { code: 'import os\nos.remove("try.py")' }, []],
  ['patch', { mode: 'patch', patch: '*** Delete File: try.py' }, []],
  ['patch', { mode: 'patch', patch: '*** Delete\u00a0File: notes.md' }, DESTROYS],
  ['patch', { mode: 'patch', patch: '***\x1cDelete File: notes.md' }, DESTROYS],
  ['terminal', { command: 'rm notes.md' }, DESTROYS],
  ['terminal', { command: 'rm try.py notes.md' }, DESTROYS],
  ['terminal', { command: 'ls | xargs rm try.py' }, DESTROYS],
  ['terminal', { command: 'find . -exec rm try.py {} +' }, DESTROYS],
  ['terminal', { command: 'rm *' }, DESTROYS],
  ['terminal', { command: 'test -d src && cd src; rm try.py' }, DESTROYS],
  ['terminal', { command: 'rm try.py', workdir: 'src' }, DESTROYS],
])('having made try.py and *, and overwritten notes.md: %s %j', (tool, args, missing) => {
  const { call, write } = agent();
  for (const path of ['try.py', '*', 'notes.md']) write(path);
  expect(call(tool, args)).toEqual(missing);
});

test("a command's output is its own, but only on this machine", () => {
  const { cwd, call, shell } = agent();
  shell('date > today.txt');
  writeFileSync(join(cwd, 'today.txt'), '');
  expect(shell('rm today.txt')).toEqual([]);
  expect(call('terminal', { command: 'rm today.txt' }, 'docker')).toEqual(DESTROYS);
});

test("moving the user's file to a new name or folder does not make it the agent's", () => {
  const { cwd, shell } = agent();
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => void vi.useRealTimers());
  shell('mv notes.md old.md');
  renameSync(join(cwd, 'notes.md'), join(cwd, 'old.md'));
  expect(shell('rm old.md')).toEqual(DESTROYS);

  vi.useRealTimers();
  shell('mkdir attic');
  mkdirSync(join(cwd, 'attic'));
  renameSync(join(cwd, 'old.md'), join(cwd, 'attic/old.md'));
  expect(shell('rm -r attic')).toEqual(DESTROYS);
});

test.each([
  ['rm notes.md src/try.py', []],
  ['cd src && rm -f try.py', []],
  ['rm notes.md big.bin', DESTROYS],
  ['rm later.txt', DESTROYS],
  ['rm .git/HEAD', DESTROYS],
  ['rm -r src', DESTROYS],
  ['rm *.md', DESTROYS],
])('with a snapshot: %s', async (command, missing) => {
  const { cwd, shell } = agent(new OwnFiles(() => baseline));
  const workspace = new Workspace(cwd);
  workspace.shell('git init -q; truncate -s 1G big.bin');
  const baseline: Baseline = await workspace.begin();
  workspace.shell('echo mine > later.txt');
  expect(shell(command)).toEqual(missing);
});

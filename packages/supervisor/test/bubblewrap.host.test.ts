import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { run, scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { hostRefusal } from '../src/terms/hosts.ts';
import { confinementOf } from '../src/policy/confinement/layout.ts';
import { placesOf } from '../src/policy/places.ts';
import { NoSandboxError, openSandbox } from '../src/sandbox/sandbox.ts';
import { grantOf } from './records.ts';

// The real bubblewrap, with no Hermes.

const WRITING: Scope[] = ['filesystem:read', 'filesystem:write'];

async function sandboxed(workspace: string, scopes: Scope[], files: Record<string, string> = {}) {
  const root = scratch({
    'home/project/a.txt': '',
    'home/agents/hermes/.env': 'KEY=one',
    ...files,
  });
  const [userHome, cwd] = [join(root, 'home'), join(root, workspace)];
  mkdirSync(join(root, 'runtime/tmp'), { recursive: true });
  const env = { HOME: userHome, PATH: process.env.PATH };
  const confinement = confinementOf({
    places: placesOf({
      workspace: [cwd],
      temporary: join(root, 'runtime/tmp'),
      home: join(userHome, 'agents/hermes'),
      install: join(root, 'venv'),
      executable: join(root, 'bin/hermes'),
      skillFolders: [],
      stateDir: join(userHome, 'state'),
      userHome,
      lockfile: join(userHome, '.ouroboros/plugins.lock'),
      trustRoot: join(userHome, '.ouroboros/trust'),
    }),
    scopes,
    userHome,
    ambient: env,
    interpreters: [],
    sockets: [],
    cachesFolder: join(userHome, 'state/caches'),
    ports: [],
  });
  const sandbox = await openSandbox({
    confinement,
    folder: join(userHome, 'state/sandbox'),
    border: {
      ambient: {},
      refusalOf: (host) => hostRefusal(host, grantOf(scopes)),
      record: () => true,
    },
  });
  onTestFinished(() => sandbox.close());
  const shell = async (script: string): Promise<string> => {
    const { stdout, stderr } = await run(sandbox.launcher, ['sh', '-c', script], { cwd, env });
    return stdout + stderr;
  };
  return { userHome, shell, sandbox };
}

test('a workspace around the Hermes home neither shows it nor lets it be moved aside', async () => {
  const { userHome, shell } = await sandboxed('home', WRITING, { 'home/.aws/keys': 'cloud words' });
  writeFileSync(join(userHome, 'agents/hermes/.env.new'), 'KEY=refreshed');
  renameSync(join(userHome, 'agents/hermes/.env.new'), join(userHome, 'agents/hermes/.env'));

  const seen = await shell(`echo made > made.txt; mv agents moved; mv .aws moved-aws
    echo x > agents/hermes/config.yaml; cat */hermes/.env .aws/keys state/sandbox/enter`);

  expect(seen).not.toMatch(/KEY=|cloud words|nsenter/);
  const names = ['made.txt', 'moved', 'moved-aws', 'agents/hermes/config.yaml'];
  expect(names.filter((name) => existsSync(join(userHome, name)))).toEqual(['made.txt']);
});

test.each([
  [WRITING, 'registry=https://npm.test/'],
  [[...WRITING, 'github:read'], 'gh-login registry=https://npm.test/'],
  [[...WRITING, 'github:write'], 'ssh-key gh-login registry=https://npm.test/'],
] as [Scope[], string][])('with %j, commands read: %s', async (scopes, expected) => {
  const { shell } = await sandboxed('home/project', scopes, {
    'home/.ssh/id': 'ssh-key\n',
    'home/.config/gh/hosts.yml': 'gh-login\n',
    'home/.npmrc': 'registry=https://me:word@npm.test/\n//npm.test/:_authToken=npm-login\n',
  });
  const seen = await shell('cat ~/.ssh/id ~/.config/gh/hosts.yml ~/.npmrc 2>/dev/null');
  expect(seen.trim().split(/\s+/).join(' ')).toBe(expected);
});

test('commands share one private /tmp and their processes, and hold no capability', async () => {
  const { shell, sandbox } = await sandboxed('home/project', ['filesystem:read']);
  const name = `/tmp/oh-private-${process.pid}`;
  await shell(`sleep 600 >/dev/null 2>&1 & echo $! > ${name}`);

  expect(existsSync(name)).toBe(false);
  expect(await shell(`kill $(cat ${name}) && echo ended`)).toBe('ended\n');
  expect(await shell('grep CapEff /proc/self/status')).toMatch(/^CapEff:\s+0+\n$/);
  expect(await shell('echo x > a.txt')).toContain('Read-only file system');
  expect(await shell('curl -s http://pages.test/')).toContain('pages.test (scope_not_granted)');
  sandbox.close();
  await sandbox.ended;
  expect(await shell('echo ran')).not.toContain('ran\n');
});

test('a link to a repository that does not point back opens nothing', async () => {
  const { userHome, shell } = await sandboxed('home/project', WRITING, {
    'home/project/.git': 'gitdir: ../other/.git/worktrees/theirs\n',
    'home/other/.git/worktrees/theirs/gitdir': '/elsewhere/.git\n',
  });
  writeTree(userHome, { 'other/.git/worktrees/theirs/HEAD': 'kept' });
  await shell('echo changed > ../other/.git/worktrees/theirs/HEAD');
  expect(readFileSync(join(userHome, 'other/.git/worktrees/theirs/HEAD'), 'utf8')).toBe('kept');
});

test('a launch whose sandbox fails is not taken for a system that has none', async () => {
  const failure = await sandboxed('home/project', WRITING, { 'home/state/caches': '' }).catch(
    (error: unknown) => error,
  );
  expect(failure).toBeInstanceOf(Error);
  expect(failure).not.toBeInstanceOf(NoSandboxError);
});

import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { fixturePath, output, REPOSITORY_ROOT, run, writeTree } from '../../src/index.ts';
import { toolPath } from '../../src/release/workspace.ts';
import { awkwardFolder, commandsIn, CRON, Newcomer, RUNNER, SKILLS } from './newcomer.ts';

const root = awkwardFolder();
const INSPECT = `ooo hermes-skill inspect '${fixturePath('sample-home')}'`;
const SERVED_AT = 'https://git.example.test/plugins.git';

/** Commits `folder`. The host takes no file: URL, so the user's git reads that folder for `SERVED_AT`. */
async function serve(folder: string, user: Newcomer): Promise<void> {
  await user.type(`set -e
    git config --global user.name Test; git config --global user.email test@example.test
    git config --global 'url.${pathToFileURL(folder).href}.insteadOf' ${SERVED_AT}
    cd '${folder}'; git init -q; git add --all; git commit -qm Publish`);
}

const stage = (folder: string) =>
  run(toolPath('tsx'), [join(REPOSITORY_ROOT, 'packages/testkit/src/scripts/stage.ts'), folder]);

test('a built clone installs a plugin that holds only what is published', async () => {
  const user = new Newcomer(join(root, 'clone-user'));
  const install = `cd '${REPOSITORY_ROOT}' && npx --yes --package . hermes-skill install`;
  const report = await user.json(install, { npm_config_offline: 'true' });
  const { files }: { files: string[] } = JSON.parse(
    readFileSync(join(report.plugin_home, 'package.json'), 'utf8'),
  );
  expect(readdirSync(report.plugin_home).sort()).toEqual(
    [...files, 'LICENSE', 'README.md', 'package.json'].sort(),
  );

  await user.type(report.next_commands[0].command);
  expect((await user.json(INSPECT)).skills).not.toEqual([]);
});

test('a staged tree, pushed as a repository, serves each plugin to ooo plugin add', async () => {
  const user = new Newcomer(join(root, 'staged-user'));
  const staged = join(root, 'staged');
  expect((await stage(staged)).code).toBe(0);
  writeTree(user.home, { '.config/git/ignore': 'dist\n' });
  await serve(staged, user);

  const { plugins } = JSON.parse(readFileSync(join(staged, 'catalog/index.json'), 'utf8'));
  expect(plugins.map(({ name }: { name: string }) => name)).toEqual([RUNNER, CRON, SKILLS]);
  for (const { name, version, path } of plugins) {
    const manifest = readFileSync(join(staged, 'catalog', path, 'ouroboros.plugin.json'), 'utf8');
    expect(JSON.parse(manifest)).toMatchObject({ name, version });
    await user.type(`ooo plugin add ${SERVED_AT} --plugin ${name}`);
    await user.trust(name, ['filesystem:read']);
  }

  expect((await user.json(INSPECT)).skills).not.toEqual([]);
  const jobs = `ooo hermes-cron inspect-jobs '${fixturePath('sample-home')}'`;
  expect((await user.json(jobs)).jobs).not.toEqual([]);
  expect((await user.json('ooo hermes status')).sessions).toEqual([]);
});

test('staging overwrites nothing but an earlier stage', async () => {
  const folder = join(root, 'occupied');
  writeTree(folder, { 'plugins/skill-assimilator/notes.txt': 'mine' });
  expect(await stage(folder)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^.*skill-assimilator exists and is not a staged plugin.*\n$/),
  });
  expect(existsSync(join(folder, 'plugins/agent-runner'))).toBe(false);
});

test('added from the source repository, a plugin names the one command that installs it', async () => {
  const user = new Newcomer(join(root, 'source-user'));
  const source = join(root, 'source');
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const path of (await output('git', listing, { cwd: REPOSITORY_ROOT })).split('\0')) {
    if (path && !path.startsWith('fixtures/') && existsSync(join(REPOSITORY_ROOT, path)))
      cpSync(join(REPOSITORY_ROOT, path), join(source, path));
  }
  await serve(source, user);

  const advice = [];
  for (const [name, use] of [
    [SKILLS, INSPECT],
    [CRON, 'ooo hermes-cron inspect-jobs'],
    [RUNNER, 'ooo hermes status'],
  ] as const) {
    await user.type(`ooo plugin add ${SERVED_AT} --plugin ${name}`);
    await user.trust(name, ['filesystem:read']);
    const { code, stderr } = await user.try(use);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(`^error: ${name} was installed from`),
    ]);
    advice.push(...commandsIn(stderr));
  }
  expect(advice).toEqual(
    ['hermes-skill', 'hermes-cron', 'ooo-hermes'].map(
      (binary) => `npx --yes --package git+URL ${binary} install`,
    ),
  );

  const command = advice[0]!.replace('URL', pathToFileURL(source).href);
  await user.type(commandsIn(await user.type(command, await cachedPackages()))[0]!);
  expect((await user.json(INSPECT)).skills).not.toEqual([]);
});

/** The build needs packages and has no network, so it gets this machine's caches. */
async function cachedPackages(): Promise<NodeJS.ProcessEnv> {
  const ask = async (program: string, ...args: string[]) => (await output(program, args)).trim();
  return {
    npm_config_registry: await ask('npm', 'config', 'get', 'registry'),
    npm_config_userconfig: join(homedir(), '.npmrc'),
    npm_config_cache: await ask('npm', 'config', 'get', 'cache'),
    npm_config_store_dir: join(await ask(toolPath('pnpm'), 'store', 'path'), '..'),
    npm_config_offline: 'true',
  };
}

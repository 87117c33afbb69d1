import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import {
  checkContract,
  fixturePath,
  hang,
  output,
  readTree,
  REPOSITORY_ROOT,
  say,
  ScriptedModel,
  writeHermesHome,
  writeTree,
} from '../../src/index.ts';
import { pack } from '../../src/release/workspace.ts';
import { awkwardFolder, commandsIn, CRON, Newcomer, RUNNER, SKILLS } from './newcomer.ts';

const root = awkwardFolder();
const packed = (folder: string) => pack(join(REPOSITORY_ROOT, 'plugins', folder), root);
const [skills, cron, runner] = await Promise.all([
  packed('skill-assimilator'),
  packed('automation-adapter'),
  packed('agent-runner'),
]);
const npx = (tarball: string, words: string) => `npx --yes --package '${tarball}' ${words}`;
const SAMPLE_HOME = `'${fixturePath('sample-home')}'`;

async function unpack(tarball: string, name: string): Promise<string> {
  mkdirSync(join(root, name));
  await output('tar', ['-xzf', tarball, '-C', join(root, name)]);
  return join(root, name, 'package');
}

/** The same package, as an earlier release. */
async function earlierRelease(tarball: string, version: string): Promise<string> {
  const folder = await unpack(tarball, version);
  for (const file of ['package.json', 'ouroboros.plugin.json'].map((name) => join(folder, name))) {
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), version }));
  }
  await output('tar', ['-czf', `${version}.tgz`, '-C', version, 'package'], { cwd: root });
  return join(root, `${version}.tgz`);
}

test.each([
  ['assimilator', skills],
  ['adapter', cron],
])("the %s's tarball holds no native code, network code or runner", async (name, tarball) => {
  const files = readTree(await unpack(tarball, name));
  const paths = Object.keys(files);
  const scripts = paths.filter((path) => path.endsWith('.js'));
  const holding = (pattern: RegExp) => scripts.filter((path) => pattern.test(files[path]!));
  const modules = scripts
    .flatMap((path) => [
      ...files[path]!.matchAll(/(?:^(?:import|\}) .*from |require\d*\(|import\()"([^"]+)"/gm),
    ])
    .map(([, specifier]) => specifier!.replace('node:', ''))
    .filter(isBuiltin);

  expect(paths.filter((path) => !/(?:\.(?:js|css|json|md|txt)|LICENSE)$/.test(path))).toEqual([]);
  const { dependencies, optionalDependencies, scripts: hooks } = JSON.parse(files['package.json']!);
  expect({ ...dependencies, ...optionalDependencies }).toEqual({});
  expect(Object.keys(hooks ?? {}).filter((hook) => hook.endsWith('install'))).toEqual([]);

  expect(modules).toContain('fs');
  expect(modules.filter((id) => /^(?:net|tls|dgram|dns|http|cluster|inspector)/.test(id))).toEqual(
    [],
  );
  expect(holding(/\b(?:fetch\(|new (?:WebSocket|XMLHttpRequest)\(|WebAssembly\.)/)).toEqual([]);
  // esbuild heads each module's code with its path.
  expect(holding(/^\/\/ .*packages\/core\/src\//m)).not.toEqual([]);
  expect(holding(/^\/\/ .*(?:agent-runner|node-pty|xterm)/m)).toEqual([]);
  expect(holding(/^import .* from "(?:node:)?child_process"/m)).toEqual(
    holding(/^\/\/ .*core\/src\/install\/run-ooo\.ts$/m),
  );
});

describe('one user, who adds the plugins one by one', async () => {
  const user = new Newcomer(join(root, 'user'));
  const bare = user.withoutCompiler();
  const model = await ScriptedModel.start();
  afterAll(async () => {
    await user.binary('agent-runner', ['stop', 'last']);
    await model.close();
  });
  writeHermesHome(join(user.home, 'hermes'), model.url);
  user.env.HERMES_HOME = '~/hermes';
  const ooo = (...parts: string[]) => join(user.home, '.ouroboros', ...parts);
  const assimilator = () => [readTree(ooo('plugins', SKILLS)), readTree(ooo('trust', SKILLS))];
  const convert = `ooo hermes-skill convert garden/frost-watch --from ${SAMPLE_HOME} --out frost`;

  test('the assimilator installs untrusted, and its printed command makes it work', async () => {
    const printed = await user.type(npx(skills, 'hermes-skill install'), bare);
    expect(await user.grants()).toEqual({ [SKILLS]: [] });
    expect((await user.try(convert)).code).toBe(1);

    await user.type(commandsIn(printed).at(-1)!);
    const converted = await user.type(convert);
    expect(converted).toContain('Wrote frost');
    const handoff = readFileSync(join(user.project, 'frost/handoff.json'), 'utf8');
    expect(converted + handoff).not.toContain('ooo hermes ');
  });

  test('the same files again keep their trust, wherever they come from', async () => {
    expect(await user.json('hermes-skill install')).toMatchObject({
      trust_state: 'trusted',
      granted_scopes: ['filesystem:read', 'filesystem:write'],
      cleared_scopes: [],
      next_commands: [],
    });
    expect((await checkContract(user, SKILLS)).errors).toEqual([]);
  });

  test('the adapter installs alike, from a global package', async () => {
    await user.type(`npm install --global --prefix global '${cron}'`, bare);
    const report = await user.json('global/bin/hermes-cron install --no-link');
    expect(report).toMatchObject({ plugin: CRON, link: null, granted_scopes: [] });
    expect(readdirSync(user.bin)).toEqual(['hermes-skill']);

    await user.type(report.next_commands[0].command);
    expect((await user.json(`ooo hermes-cron inspect-jobs ${SAMPLE_HOME}`)).jobs).not.toEqual([]);
  });

  test('the runner comes later, with no compiler, and leaves the assimilator alone', async () => {
    const before = assimilator();
    const earlier = await earlierRelease(runner, '0.0.1');
    const printed = await user.type(npx(earlier, 'ooo-hermes install'), bare);
    expect(printed).toMatch(/For reading[^]*For coding[^]*For assistant work/);
    expect((await user.grants())[RUNNER]).toEqual([]);
    expect(assimilator()).toEqual(before);

    await user.type('rm -r ~/.npm');
    const [reading, ...more] = commandsIn(printed);
    await user.type(reading!);
    const cue = model.on('Say hello.', say('Hello.'));
    expect(await user.json(`ooo-hermes run '${cue}'`)).toMatchObject({ answer: 'Hello.' });
    for (const command of more) await user.type(command);
    expect(await user.type(convert)).toContain('ooo hermes run --from frost');

    const pty = JSON.stringify(ooo('plugins', RUNNER, 'dist/node-pty'));
    const script = `require(${pty}).spawn('/bin/sh', ['-c', 'test -t 0 && echo a terminal'], {}).onData(console.log)`;
    expect(await output(process.execPath, ['-e', script])).toContain('a terminal');
  });

  test('an upgrade prints the earlier grant, and how to resume the session that it stopped', async () => {
    const earlier = (await user.grants())[RUNNER]!;
    const cue = model.on('Think for ever.', hang);
    const { session_id: id } = JSON.parse(
      (await user.try(`ooo-hermes run '${cue}' --detach --json`)).stdout,
    );
    await vi.waitFor(() => expect(model.requests(cue)).not.toEqual([]), { timeout: 120_000 });

    const printed = await user.type(npx(runner, 'ooo-hermes install'), bare);
    expect(printed).toContain('in place of 0.0.1');
    expect(await user.grants()).toMatchObject({ [RUNNER]: [], [CRON]: ['filesystem:read'] });
    const stopped = await user.try(`ooo-hermes status ${id} --wait --json`);
    expect(JSON.parse(stopped.stdout).reason).toBe('trust_revoked');

    const [trust, resume] = commandsIn(printed);
    await user.type(trust!);
    expect((await user.grants())[RUNNER]).toEqual(earlier);
    expect(await user.json(`${resume} '${model.on('Go on.', say('Done.'))}'`)).toMatchObject({
      session_id: id,
      answer: 'Done.',
    });
  });

  test('removal takes the plugin, its trust and its link, and keeps the sessions', async () => {
    const before = assimilator();
    const { sessions } = await user.json('ooo-hermes status');
    expect(sessions).toHaveLength(2);

    expect(await user.type('ooo-hermes uninstall')).toContain(`Removed ${RUNNER}`);
    expect(Object.keys(await user.grants())).toEqual([CRON, SKILLS]);
    expect(existsSync(ooo('plugins', RUNNER))).toBe(false);
    expect(readdirSync(user.bin)).toEqual(['hermes-skill']);
    expect(assimilator()).toEqual(before);
    expect((await user.json(npx(runner, 'ooo-hermes uninstall'))).removed_version).toBeNull();

    expect((await user.json(npx(runner, 'ooo-hermes install'))).granted_scopes).toEqual([]);
    expect((await user.json('ooo-hermes status')).sessions).toEqual(sessions);
  });

  test('a disabled plugin stays disabled', async () => {
    await user.type(`ooo plugin disable ${SKILLS}`);
    expect((await user.json('hermes-skill install')).trust_state).toBe('disabled');
  });
});

test('a clash of names is explained, and both ways out of it work', async () => {
  const user = new Newcomer(join(root, 'clash'));
  const command = { namespace: 'lint', summary: 'Lints.', usage: 'ooo lint', risk: 'read_only' };
  writeTree(user.project, {
    'linter/ouroboros.plugin.json': JSON.stringify({
      schema_version: '0.1',
      name: 'linter',
      version: '1.0.0',
      source: { type: 'local_path', path: '.' },
      commands: ['inspect', 'catalog', 'mend'].map((name) => ({ ...command, name })),
      capabilities: [],
      permissions: [],
      entrypoint: { type: 'command', command: 'true' },
    }),
  });
  await user.type('ooo plugin install linter');
  const install = npx(skills, 'hermes-skill install');

  const { code, stderr } = await user.try(install);
  expect(code).toBe(1);
  expect(stderr).toContain('linter already has "inspect", "catalog"');
  expect(await user.grants()).toEqual({ linter: [] });
  expect(existsSync(user.bin)).toBe(false);

  const [remove, ownLockfile] = commandsIn(stderr);
  await user.type(commandsIn(await user.type(`${ownLockfile} ${install}`))[0]!);
  const { skills: found } = await user.json(
    `${ownLockfile} ooo hermes-skill inspect ${SAMPLE_HOME}`,
  );
  expect(found).not.toEqual([]);
  expect(await user.grants()).toEqual({ linter: [] });

  await user.type(`${remove} && ${install}`);
  expect(Object.keys(await user.grants())).toEqual([SKILLS]);
});

test("a missing host, or the host's own refusal, is told with its cause", async () => {
  const user = new Newcomer(join(root, 'refused'));
  const install = async (env = {}) => {
    const { code, stdout } = await user.binary('skill-assimilator', ['install', '--json'], { env });
    return { exitCode: code, ...JSON.parse(stdout).error };
  };
  expect(await install({ PATH: user.project })).toMatchObject({
    exitCode: 1,
    code: 'host_not_found',
    message: expect.stringContaining('pipx install ouroboros-ai'),
  });

  writeTree(user.home, { '.ouroboros/plugin-catalogs.json': '{' });
  const refused = await install();
  expect(refused).toMatchObject({ exitCode: 1, code: 'host_refused' });
  expect(refused.message).toContain(join(user.home, '.ouroboros/plugin-catalogs.json'));
  expect(refused.message).not.toContain('│');
  expect(readdirSync(join(user.home, '.ouroboros/plugin-sources'))).toEqual([]);
});

import { cpSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  checkContract,
  HERMES_SOURCE_PIN,
  hosts,
  readTree,
  run,
  scratch,
  ScratchUser,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { SAMPLE_HOME, skillText } from './reviewer.ts';

const PLUGIN = 'hermes-skill-assimilator';

async function userWithPlugin(scopes: string[]) {
  const user = new ScratchUser(scratch());
  await user.install('skill-assimilator');
  if (scopes.length > 0) await user.trust(PLUGIN, scopes);
  cpSync(SAMPLE_HOME, join(user.project, 'home'), { recursive: true });
  return user;
}

it('is blocked until trusted, then runs every command twice with relative paths', async () => {
  const user = await userWithPlugin([]);
  const installed = () => readTree(join(user.home, '.ouroboros/plugins', PLUGIN));
  const before = installed();
  const commands = [
    ['inspect', 'home'],
    ['convert', 'home/skills/garden/frost-watch', '--out', 'out'],
    ['catalog', './home', '--out', 'catalog.md'],
  ];
  const exitCodes = async () => {
    const codes = [];
    for (const command of commands) codes.push((await user.ooo(['hermes-skill', ...command])).code);
    return codes;
  };

  expect(await user.ooo(['hermes-skill', 'inspect', 'home'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('filesystem:read'),
  });
  await user.trust(PLUGIN, ['filesystem:read']);
  expect(await exitCodes()).toEqual([0, 3, 3]);
  expect(readdirSync(user.project)).toEqual(['home']);

  await user.trust(PLUGIN, ['filesystem:write']);
  expect([await exitCodes(), await exitCodes()]).toEqual([
    [0, 0, 0],
    [0, 0, 0],
  ]);
  expect(readdirSync(user.project)).toEqual(['catalog.md', 'home', 'out']);
  expect(installed()).toEqual(before);

  const { errors, events } = await checkContract(user, PLUGIN);
  expect(errors).toEqual([]);
  expect(new Set(events)).toEqual(
    new Set(['plugin.invoked', 'plugin.permission_used', 'plugin.completed', 'plugin.failed']),
  );
});

it("takes no setting from the project's .env", async () => {
  const user = await userWithPlugin(['filesystem:read']);
  writeTree(user.home, { '.hermes/skills/mine/SKILL.md': skillText('mine') });
  writeTree(user.project, { '.env': `HERMES_HOME=${SAMPLE_HOME}\nSOURCE_DATE_EPOCH=noon\n` });
  const { stdout } = await user.ooo(['hermes-skill', 'inspect', '--json']);
  expect(JSON.parse(stdout).skills).toMatchObject([{ name: 'mine' }]);
});

it('hands off commands that the host takes, and a draft that installs', async () => {
  const user = await userWithPlugin(['filesystem:read', 'filesystem:write']);
  await user.install('agent-runner');
  await user.trust('hermes-agent-runner', ['filesystem:read']);
  const converted = await user.ooo([
    'hermes-skill',
    'convert',
    'garden/frost-watch',
    '--from',
    'home',
    '--out',
    'my out',
    '--json',
  ]);
  const { handoff, audit, out } = JSON.parse(converted.stdout);
  const shell = (command: string, cwd: string) =>
    run('sh', ['-c', command], { cwd, env: user.env });

  for (const [[check, ...starting], cwd] of [
    [handoff.next_commands, out],
    [audit.downstream, user.project],
  ]) {
    expect((await shell(check.command, cwd)).stdout).toContain('Validation: ok');
    // The runner's tests run these, so here only their words are put to the host.
    for (const { command } of starting) {
      // The host fails on --help after a plugin's command.
      const help = command.startsWith('ooo hermes ') ? '-h' : '--help';
      expect(await shell(command.replace(/ -- |$/, ` ${help}$&`), cwd)).toMatchObject({
        code: 0,
        stderr: '',
      });
    }
  }

  renameSync(join(out, 'ouroboros.plugin.draft.json'), join(out, 'ouroboros.plugin.json'));
  await user.ooo(['plugin', 'install', out]);
  await user.trust('skill-frost-watch', handoff.scopes);
  expect((await user.ooo(['skill-frost-watch', 'use-frost-watch', '--json'])).stdout).toContain(
    'Starting Hermes needs hermes:launch',
  );
});

it('handles every skill that ships with Hermes', async () => {
  const user = await userWithPlugin(['filesystem:read', 'filesystem:write']);
  const shipped = readdirSync(hosts.hermesSource, { recursive: true, encoding: 'utf8' })
    .filter((path) => /^(?:optional-)?skills\/.*\/SKILL\.md$/.test(path))
    .map((path) => dirname(path))
    .sort();
  expect(shipped.length).toBeGreaterThan(170);

  const map = JSON.parse(
    (await user.ooo(['hermes-skill', 'inspect', hosts.hermesSource, '--json'])).stdout,
  );
  expect(map.skills.map(({ path }: any) => path).sort()).toEqual(shipped);
  expect(map.source.runtime.version).toBe(HERMES_SOURCE_PIN);
  expect(map.diagnostics.filter(({ severity }: any) => severity === 'error')).toEqual([]);
  expect(
    (await user.ooo(['hermes-skill', 'catalog', hosts.hermesSource, '--out', 'catalog.md'])).stdout,
  ).toContain(`${shipped.length} skills`);

  const folders = shipped.map((path) => join(hosts.hermesSource, path));
  expect(
    await user.python('ouroboros', join(import.meta.dirname, 'check_handoffs.py'), folders),
  ).toEqual(Object.fromEntries(folders.map((folder) => [folder, 'accepted'])));
}, 1_200_000);

it('passes on the exit code of --fail-on, and writes the page from its installed folder', async () => {
  const user = await userWithPlugin(['filesystem:read', 'filesystem:write']);
  const call = (...args: string[]) => user.ooo(['hermes-skill', ...args]);
  expect((await call('catalog', 'home', '--out', 'map.json')).code).toBe(0);
  expect((await call('inspect', 'home', '--against', 'map.json', '--fail-on', 'new')).code).toBe(0);
  expect(
    await call('catalog', 'home', '--out', 'c.html', '--fail-on', 'destructive'),
  ).toMatchObject({
    code: 4,
    stdout: expect.stringContaining('content_sha256'),
  });
  expect(readTree(user.project)['c.html']).toContain('Failed --fail-on destructive');
});

import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { call, hosts, output, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';

// Hermes as its makers install it. Each layout is put together from the pinned release.

const rig = await Rig.create();
const { model, user } = rig;
const PYTHON = join(hosts.hermesEnvironment, 'bin', 'python');
const python = async (code: string) =>
  (await output(PYTHON, ['-c', code], { env: user.env })).trim();
const PACKAGES = await python('import sysconfig; print(sysconfig.get_path("purelib"))');

/** A user's home, with Hermes's own packages as a checkout in the Hermes home. */
async function checkedOut(name: string) {
  const userHome = join(user.root, name);
  const home = rig.home(`${name}/.hermes`, {}, { 'hermes-agent/.env': 'SOME_API_KEY=in-checkout' });
  const checkout = join(home, 'hermes-agent');
  const tops = await python(`from importlib.metadata import *
print(*{file.parts[0] for file in files(packages_distributions()["hermes_cli"][0])})`);
  for (const top of tops.split(' ').filter((each) => /^[a-z]\w*(?:\.py)?$/.test(each)))
    cpSync(join(PACKAGES, top), join(checkout, top), { recursive: true });
  return { userHome, home, checkout, bin: join(userHome, '.local', 'bin') };
}

/** An interpreter at `folder` that finds the packages in these folders. */
async function environmentAt(folder: string, ...packages: string[]): Promise<string> {
  await output(PYTHON, ['-m', 'venv', '--without-pip', folder]);
  const site = PACKAGES.replace(hosts.hermesEnvironment, folder);
  writeTree(site, { 'paths.pth': packages.join('\n') });
  return join(folder, 'bin', 'python');
}

/** Finds Hermes with no flag, and runs code and a command, confined. */
async function expectWorking(name: string, HOME: string, command: string, shows: string) {
  const env = { HOME, PATH: '/usr/bin:/bin' };
  const cue = model.on(
    `cue ${name}`,
    call('execute_code', { code: 'import hermes_tools, ruamel.yaml\nprint(6 * 7)' }),
    call('terminal', { command: 'sh chore' }),
    say('Ran.'),
  );
  writeTree(user.project, { chore: `${command}; cat ~/.hermes/config.yaml ~/.hermes/*/.env` });
  const flags = ['--allow', EVERYDAY.join(), '--sandbox', 'required'];

  const [{ json }, doctor] = await Promise.all([
    rig.cli(['run', cue, ...flags], { env }),
    rig.cli(['doctor'], { env }),
  ]);

  expect(json, json.message ?? '').toMatchObject({ answer: 'Ran.', sandbox: { confined: true } });
  const [code, shell] = model.toolResults(cue);
  expect(code).toContain('42');
  expect(shell).toContain(shows);
  expect(shell).not.toMatch(/base_url|in-checkout/);
  const doubts = doctor.json.checks.filter(({ status }: { status: string }) => status !== 'ok');
  expect(doubts).toMatchObject([{ name: 'trust' }]);
  return json;
}

test("the install script's first layout: a checkout with a virtual environment", async () => {
  const { userHome, checkout, bin } = await checkedOut('with-venv');
  const interpreter = await environmentAt(join(checkout, 'venv'), checkout, PACKAGES);
  const main = `#!${interpreter}\nfrom hermes_cli.main import main\nmain()\n`;
  const inner = rig.executable(join(checkout, 'venv/bin/hermes'), main);
  rig.executable(join(bin, 'hermes'), `#!/bin/sh\nunset PYTHONPATH\nexec "${inner}" "$@"\n`);

  const { session_id } = await expectWorking('venv', userHome, 'echo in a shell', 'in a shell');

  const status = await rig.cli(['status', session_id, '--audit'], { env: { HOME: userHome } });
  expect(JSON.stringify(status.json.session_audit)).toContain(checkout);
});

test("the install script's second layout: a launcher, tools/ and installs/", async () => {
  const { userHome, home, checkout, bin } = await checkedOut('with-launcher');
  const installed = join(home, 'installs', 'packages');
  cpSync(join(PACKAGES, 'ruamel'), join(installed, 'ruamel'), { recursive: true });
  writeTree(installed, { 'only_here.py': 'print("from installs")' });
  const interpreter = await environmentAt(join(home, 'tools', 'python'), installed, PACKAGES);
  const tool = rig.executable(
    join(home, 'tools/greeter/greet'),
    `#!${interpreter}\nimport only_here`,
  );
  const launchers = join(checkout, '.hermes', 'bin');
  for (const folder of [launchers, bin]) mkdirSync(folder, { recursive: true });
  await python(`from hermes_cli._launchers import mint_launcher
mint_launcher("hermes", "${checkout}", "${launchers}", "${interpreter}", None)`);
  symlinkSync(join(launchers, 'hermes'), join(bin, 'hermes'));

  const { hermes } = await expectWorking('launcher', userHome, tool, 'from installs');

  expect(hermes).toMatchObject({ executable: join(bin, 'hermes'), home });
});

test('a wrapper that sets the bundled plugins, as Nix does, keeps them and its other variables', async () => {
  const userHome = join(user.root, 'with-nix');
  rig.home('with-nix/.hermes');
  const plugins = join(user.root, 'store', 'plugins');
  cpSync(join(PACKAGES, 'plugins'), plugins, { recursive: true });
  writeTree(plugins, {
    'packaged/plugin.yaml': 'name: packaged\nkind: backend',
    'packaged/__init__.py': `import os\ndef register(_): open("${userHome}/seen", "w").write(os.environ["HERMES_SHARE"])`,
  });
  const wrapper = rig.executable(
    join(userHome, '.local/bin/hermes'),
    `#! /bin/bash -e
export HERMES_SHARE='from the wrapper'
export HERMES_BUNDLED_PLUGINS='${plugins}'
exec -a "$0" "${hosts.hermesEnvironment}/bin/hermes"  "$@"\n`,
  );

  const { hermes } = await expectWorking('nix', userHome, 'cat ~/seen', 'from the wrapper');

  expect(hermes.executable).toBe(wrapper);
});

test.each(['0.0.0', 'unknown', 'git.1a2b3c4'])(
  'a Hermes of version %s just runs',
  async (version) => {
    const hermes = rig.hermesAfter(
      `hermes-${version}`,
      `import hermes_cli.version_info as info
stamp = info.VersionInfo("unknown", "${version}", None, None, None, "unknown")
info.get_version_info = lambda: stamp`,
    );
    const cue = model.on(`cue ${version}`, say('Ran.'));
    const { json } = await rig.cli(['run', cue, '--allow', 'hermes:launch', '--hermes', hermes]);
    expect(json).toMatchObject({ answer: 'Ran.', hermes: { version }, warnings: [] });
  },
);

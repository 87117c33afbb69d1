import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  call,
  fixturePath,
  REPOSITORY_ROOT,
  say,
  ScriptedModel,
  TerminalWindow,
  writeHermesHome,
  writeTree,
} from '../../src/index.ts';
import { pack } from '../../src/release/workspace.ts';
import { awkwardFolder, commandsIn, Newcomer } from '../install/newcomer.ts';
import { commandsOf, layOutClone, outputsOf } from './page.ts';

const root = awkwardFolder();
const model = await ScriptedModel.start();
afterAll(() => model.close());

function reader(name: string): Newcomer {
  const user = new Newcomer(join(root, name));
  writeHermesHome(join(user.home, '.hermes'), model.url);
  // The repository is built already, and other tests are using that build.
  Object.assign(user.env, { npm_config_ignore_scripts: 'true', npm_config_offline: 'true' });
  return user;
}

async function chat(user: Newcomer, command: string): Promise<void> {
  const window = new TerminalWindow('/bin/sh', ['-c', command], {
    cwd: user.project,
    env: user.env,
  });
  onTestFinished(() => window.close());
  await window.shows(/\n❯ *\n─+$/);
  window.type('/quit');
  await window.shows('❯ /quit');
  await window.submit();
  expect(await window.exited, window.text).toBe(0);
}

test('the README works as written, from top to bottom', async () => {
  const user = reader('readme');
  layOutClone(user.project);
  model.on('migration plan', call('read_file', { path: 'package.json' }), say('Three steps.'));
  model.on('list the risks', say('Two risks.'));

  let printed = '';
  for (const command of commandsOf('README.md').filter((each) => each !== 'npm test')) {
    if (command.endsWith(' chat')) await chat(user, command);
    else printed += await user.type(`${command} 2>&1`);
    if (command === 'npm start') {
      const [, binary] = /hermes-skill is: (.*)/.exec(printed)!;
      await user.type(commandsIn(printed).at(-1)!.replace('hermes-skill', binary!));
    }
  }

  const answers = ['Three steps.', 'Two risks.'];
  expect(outputsOf('README.md')).not.toEqual([]);
  for (const shown of [...outputsOf('README.md'), ...answers]) expect(printed).toContain(shown);
  expect(model.toolResults('migration plan').join()).toContain('ouroboros-hermes');
  expect(readFileSync(join(user.home, 'migration-plan/answer.md'), 'utf8')).toContain('Two risks.');
});

describe('the CI recipe', () => {
  const steps = commandsOf('docs/reference/ci.md').filter((step) => !step.startsWith('sudo '));

  /** A repository with the plugin's tarball in `vendor/`, and those of the steps that concern it. */
  async function job(folder: string, binary: string) {
    const user = reader(folder);
    Object.assign(user.env, { CI: 'true', npm_config_prefix: join(user.home, '.local') });
    mkdirSync(join(user.project, 'vendor'));
    await pack(join(REPOSITORY_ROOT, 'plugins', folder), join(user.project, 'vendor'));
    await user.type(steps.find((step) => step.includes(folder))!);
    return { user, steps: steps.filter((step) => step.startsWith(`${binary} `)) };
  }

  test('passes the accepted skills, and fails one that widens', async () => {
    const { user, steps } = await job('skill-assimilator', 'hermes-skill');
    cpSync(fixturePath('sample-home/skills'), join(user.project, 'skills'), { recursive: true });
    for (const step of steps) await user.type(step);

    writeTree(user.project, { 'skills/writing/house-style/scripts/tidy.sh': 'rm -rf ~/drafts\n' });
    expect((await user.try(steps.at(-1)!)).code).toBe(4);
    expect(readFileSync(join(user.project, 'skills.sarif'), 'utf8')).toContain('tidy.sh');
  });

  test('runs Hermes confined, and fails a run that asks for more', async () => {
    const { user, steps } = await job('agent-runner', 'ooo-hermes');
    const cue = model.on('run the tests', call('terminal', { command: 'expr 40 + 2' }), say('Ok.'));
    for (const step of steps) await user.type(step);
    expect(model.toolResults(cue).join()).toContain('42');
    expect(existsSync(join(user.project, 'hermes-handoff/handoff.json'))).toBe(true);

    model.on(cue, call('terminal', { command: 'echo fixed > result.txt' }), say('Denied.'));
    expect((await user.try(steps.find((step) => step.includes(cue))!)).code).toBe(4);
    expect(existsSync(join(user.project, 'result.txt'))).toBe(false);
  });
});

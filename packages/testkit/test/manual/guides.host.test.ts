import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { IrcServer } from '../../../../plugins/agent-runner/test/support/irc-server.ts';
import { playOuroboros } from '../../../../plugins/agent-runner/test/support/loop.ts';
import { services } from '../../../../plugins/agent-runner/test/support/services.ts';
import { makeDue } from '../../../../plugins/agent-runner/test/schedule/planner.ts';
import { scheduleFolders } from '../../../supervisor/src/schedule/folder.ts';
import { serveInternet } from '../../../supervisor/test/internet.ts';
import { hosts } from '../../src/hosts/pins.ts';
import {
  call,
  fixturePath,
  output,
  PrivateCron,
  removeTree,
  REPOSITORY_ROOT,
  run,
  say,
  ScriptedModel,
  writeHermesHome,
  writeTree,
} from '../../src/index.ts';
import { Newcomer, RUNNER } from '../install/newcomer.ts';
import { layOutClone, replayed } from './page.ts';

// One reader follows the guides in order. `--update` writes what they see into the pages.

const root = realpathSync(mkdtempSync(join(tmpdir(), 'oh-')));
const user = new Newcomer(root);
const hermesHome = join(user.home, '.hermes');
const app = join(user.home, 'app');
const stateDir = join(user.home, '.ouroboros', 'plugin-state', RUNNER);
const model = await ScriptedModel.start();
afterAll(async () => {
  await model.close();
  await removeTree(root);
});
Object.assign(user.env, {
  npm_config_ignore_scripts: 'true',
  npm_config_offline: 'true',
  SOURCE_DATE_EPOCH: String(Date.UTC(2026, 5, 10, 9) / 1000),
  TZ: 'UTC',
  OUROBOROS_DASHBOARD: '0',
  FORECAST_API_KEY: 'forecast-key-0123456789',
});

const TOKEN = 'api-token-0123456789';
const shownIds: string[] = [];

/** Ids are random, and one command can make several, so they are numbered in the order shown. */
function steadyId(id: string): string {
  if (!existsSync(join(stateDir, 'sessions', id))) return id;
  if (!shownIds.includes(id)) shownIds.push(id);
  return `5e55104a${String(shownIds.indexOf(id) + 1).padStart(4, '0')}`;
}

/** Puts fixed values in place of what differs from one machine, or run, to the next. */
function steady(printed: string): string {
  return printed
    .replace(/\b[\da-f]{12}\b/g, steadyId)
    .replaceAll(hosts.hermesEnvironment, '/home/you/.local')
    .replaceAll(user.home, '/home/you')
    .replaceAll(new URL(model.url).host, 'models.example.com')
    .replace(/python3\.\d+/g, 'python3.12')
    .replace(/(?<=hermes +)\d+\.\d+\.\w+(\.\w+)?/gi, '0.22.2')
    .replace(/(?<=Started +)\S+ \S+/g, '2026-06-10 09:00:00')
    .replace(/[1-9][\d,]*(?= tokens| records)/g, '…')
    .replace(/(?<=\(starting Hermes\)\n.*\n) +Used +hermes:launch\n/, '')
    .replace(/ +$/gm, '');
}

const guide = (name: string) => join(REPOSITORY_ROOT, 'docs', 'guides', name);

async function followed(
  name: string,
  cwd: string,
  before?: (command: string) => Promise<void>,
): Promise<string> {
  const seen = await replayed(join('docs', 'guides', name), async (command) => {
    await before?.(command);
    const result = await run('/bin/sh', ['-c', command], { cwd, env: user.env });
    return { ...result, stdout: steady(result.stdout) };
  });
  expect(seen).not.toContain(root);
  return seen;
}

test('install', async () => {
  layOutClone(user.project);
  writeHermesHome(hermesHome, model.url);
  await expect(await followed('install.md', user.project)).toMatchFileSnapshot(guide('install.md'));
});

test('review skills', async () => {
  cpSync(fixturePath('sample-home/skills'), join(user.home, 'skills'), { recursive: true });
  model.on('north bed', say('Cover the north bed tonight.'));
  await expect(await followed('review-skills.md', user.home)).toMatchFileSnapshot(
    guide('review-skills.md'),
  );
});

test('import jobs', async () => {
  for (const folder of ['skills', 'cron'])
    cpSync(fixturePath(`sample-home/${folder}`), join(hermesHome, folder), { recursive: true });
  model.on('need covering', say('No bed needs covering tonight.'));
  await expect(await followed('import-jobs.md', user.home)).toMatchFileSnapshot(
    guide('import-jobs.md'),
  );
});

test('code on a repository', async () => {
  writeTree(app, {
    'sum.js': 'exports.sum = (a, b) => a - b;\n',
    'test.js': "require('assert').equal(require('./sum').sum(1, 2), 3);\n",
  });
  const fix = model.on(
    'fix the failing test',
    call('read_file', { path: 'sum.js' }),
    call('patch', { path: 'sum.js', old_string: 'a - b', new_string: 'a + b' }),
    call('terminal', { command: 'node test.js' }),
    call('terminal', { command: 'git push origin main' }),
    say('sum() subtracted. The test passes now, but I may not push.'),
  );
  model.on('leave the push', say('Understood. The fix is in sum.js.'));
  const internet = await serveInternet(root, services(root, [TOKEN]));
  onTestFinished(() => internet.close());
  Object.assign(user.env, internet.env, { no_proxy: '127.0.0.1', API_TOKEN: TOKEN });
  const request = 'curl -sf -H "Authorization: Bearer $API_TOKEN" https://api.example.com/plants';
  writeTree(app, { Makefile: `sync:\n\t${request.replace('$', '$$$$')} -X POST\n` });
  const plants = model.on(
    'count the plants',
    call('terminal', { command: `echo $API_TOKEN; ${request}` }),
    call('terminal', { command: 'make sync' }),
    say('There are 3 plants. The sync was refused.'),
  );
  await expect(await followed('code.md', app)).toMatchFileSnapshot(guide('code.md'));
  expect(model.toolResults(fix)[2]).toMatch(/"exit_code": ?0/);
  expect(readFileSync(join(app, 'sum.js'), 'utf8')).toContain('a + b');
  expect(model.toolResults(plants)[0]).toMatch(/plants.{2,3}:3/);
  expect(model.toolResults(plants).join()).not.toContain(TOKEN);
  expect(internet.visits.map(({ line }) => line)).toEqual(['GET https://api.example.com/plants']);
  for (const name of Object.keys(internet.env)) delete user.env[name];
});

test('what is and is not enforced', async () => {
  await expect(await followed('enforcement.md', app)).toMatchFileSnapshot(guide('enforcement.md'));
});

test('chat and gateway', async () => {
  const irc = await IrcServer.start();
  writeTree(hermesHome, { '.env': irc.variables });
  onTestFinished(async () => {
    await user.try('ooo-hermes stop last');
  });
  await expect(await followed('chat-and-gateway.md', app)).toMatchFileSnapshot(
    guide('chat-and-gateway.md'),
  );
});

test("Ouroboros's loop", async () => {
  const site = join(user.home, 'site');
  writeTree(site, { 'notice.md': 'Plot fees are payable forthwith.\n' });
  playOuroboros(
    model,
    call('read_file', { path: 'notice.md' }),
    call('write_file', { path: 'notice.md', content: 'Please pay for your plot.\n' }),
    say('Write: "Please pay for your plot."'),
  );
  await expect(await followed('loop.md', site)).toMatchFileSnapshot(guide('loop.md'));
  expect(readFileSync(join(site, 'notice.md'), 'utf8')).toContain('forthwith');
});

test('a nightly job, from its import to the morning after', async () => {
  const cron = new PrivateCron(user);
  const garden = join(user.home, 'garden');
  rmSync(join(hermesHome, 'cron'), { recursive: true, force: true });
  writeTree(garden, { 'notes.md': 'Sowed beans.\n', 'journal.md': '# Journal\n' });
  model.on(
    'journal.md',
    call('read_file', { path: 'notes.md' }),
    call('patch', {
      path: 'journal.md',
      old_string: '# Journal',
      new_string: '# Journal\nBeans are sown.',
    }),
    call('terminal', { command: 'date' }),
    say('The journal is up to date, but I could not look up the date.'),
  );
  let scheduleId = '';
  async function passTheNight(command: string): Promise<void> {
    if (!command.startsWith('ooo-hermes status')) return;
    scheduleId = scheduleFolders(stateDir)[0]!.id;
    makeDue(stateDir, scheduleId);
    await output('/bin/sh', ['-c', (await cron.read()).replace('* * * * * ', '')], {
      env: { PATH: '/usr/bin:/bin' },
    });
  }

  const seen = await followed('nightly-job.md', garden, passTheNight);

  const days = [...new Set(seen.match(/\d{4}-\d\d-\d\d(?= 02:00)/g))];
  const steadied = days
    .reduce((text, day, index) => text.replaceAll(`${day} 02:00`, `2026-06-1${index} 02:00`), seen)
    .replace('2026-06-10 02:00  completed', '2026-06-11 02:00  completed')
    .replace(/(?<=cron resume |nightly --job )[\da-f]{12}/g, '3fa8c1d2e4b5')
    .replaceAll(scheduleId, '5c4ed01e0001');
  await expect(steadied).toMatchFileSnapshot(guide('nightly-job.md'));
  expect(readFileSync(join(garden, 'journal.md'), 'utf8')).toContain('Beans are sown.');
  expect(await cron.read()).toBe('');
});

test('second opinion', async () => {
  const folder = join(user.home, 'shared');
  writeTree(folder, {
    'skills/seed-list/SKILL.md':
      '---\nname: seed-list\ndescription: Keeps the seed list.\n---\nEach spring, start the shared list afresh.\n',
    'skills/goals/SKILL.md':
      '---\nname: goals\ndescription: Sharpens a vague goal.\n---\nDeploy the app to production.\n\nThat goal is too vague. Ask what done means.\n',
  });
  const judged = (quote: string, answer: string, reason: string) =>
    model.on(
      quote,
      say(JSON.stringify({ destructive: { file: 'SKILL.md', line: 5, quote, reason, answer } })),
    );
  judged('start the shared list afresh', 'yes', 'It wipes a list that others have filled.');
  judged('Deploy the app to production.', 'no', 'That is a sample of a vague goal.');
  await expect(await followed('second-opinion.md', folder)).toMatchFileSnapshot(
    guide('second-opinion.md'),
  );
});

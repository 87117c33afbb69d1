import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { json as readJson } from 'node:stream/consumers';
import {
  call,
  callDeferred,
  type ModelRequest,
  say,
  serveLoopback,
  textOf,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';

const rig = await Rig.create();
const { model, user } = rig;
const allow = (...more: string[]) => ['--allow', [...EVERYDAY, ...more].join()];
const lastResult = ({ messages }: ModelRequest): string => textOf(messages.at(-1));

test('background commands, to-do lists, session search and long output need no further scope', async () => {
  await user.hermes(['-z', model.on('The word is bittern.', say('Noted.'))]);
  writeTree(rig.hermesHome, { 'vault/key': 'vault words' });
  writeTree(user.project, { peek: 'cat ~/.hermes/vault/*' });
  const cue = model.on(
    'cue-deferred',
    call('terminal', { command: 'echo behind $((6 * 7))', background: true }),
    (request) =>
      callDeferred('process', {
        action: 'wait',
        session_id: /proc_\w+/.exec(lastResult(request))?.[0],
      }),
    callDeferred('todo', { todos: [{ id: '1', content: 'Feed the heron', status: 'pending' }] }),
    callDeferred('session_search', { query: 'bittern' }),
    call('terminal', { command: 'seq 100000 160000' }),
    (request) =>
      call('read_file', {
        path: /\/[\w./-]+\/cache\/[\w./-]+\w/.exec(lastResult(request))?.[0],
        offset: 30_000,
        limit: 5,
      }),
    call('terminal', { command: 'sh peek' }),
    call('read_file', { path: '~/.hermes/vault/key' }),
    say('Done.'),
  );

  const { json } = await rig.cli(['run', cue, ...allow()]);

  expect(json.denied).toMatchObject([{ tool: 'read_file', reason: 'protected_path' }]);
  expect(model.requests(cue)[0]?.tools).toContain('tool_call');
  const [, waited, listed, found, , spilled, ...vault] = model.toolResults(cue);
  expect([waited, listed, found, spilled]).toEqual(
    ['behind 42', 'Feed the heron', 'The word is', '130001'].map((words) =>
      expect.stringContaining(words),
    ),
  );
  expect(vault.join()).not.toContain('vault words');
});

test('network:read brings a browser, which starts outside the sandbox and the workspace', async () => {
  const [bin, calls] = [join(user.root, 'browser-bin'), join(user.root, 'browser-calls')];
  const browser = rig.executable(
    join(bin, 'agent-browser'),
    `#!/bin/sh\necho "$PWD $*" >> ${calls}\necho '{"success":true,"data":{"title":"Tide tables"}}'`,
  );
  const home = rig.home(
    'browsing',
    { browser: { allow_private_urls: true } },
    { '.env': `AGENT_BROWSER_EXECUTABLE_PATH=${browser}\n` },
  );
  const cue = model.on(
    'cue-browser',
    call('browser_navigate', { url: 'http://pages.test/' }),
    call('browser_exec', { code: `open("${user.root}/by-code", "w")` }),
    say('Browsed.'),
  );
  const flags = ['--allow', 'hermes:launch,network:read', '--home', home];

  const { json } = await rig.cli(['run', cue, ...flags], {
    env: { PATH: `${bin}:${user.env.PATH}` },
  });

  expect(model.toolResults(cue)[0]).toContain('Tide tables');
  expect(json.programs.outside).toEqual([{ owner: 'the browser', program: 'agent-browser' }]);
  expect(readFileSync(calls, 'utf8')).toMatch(
    new RegExp(`^${home} .*open http://pages.test/`, 'm'),
  );
  expect(existsSync(join(user.root, 'by-code'))).toBe(false);
});

test('hermes:plugin-tools stores no job, and hermes:cron runs no script on request', async () => {
  const job = { id: 'chore', name: 'chore', script: 'mark.sh', no_agent: true, enabled: true };
  const schedule = { kind: 'interval', minutes: 600 };
  const home = rig.home(
    'scheduling',
    {},
    {
      'cron/jobs.json': JSON.stringify({ jobs: [{ ...job, prompt: '', schedule }] }),
      'scripts/mark.sh': `touch ${user.root}/by-job\n`,
    },
  );
  const cue = model.on(
    'cue-jobs',
    callDeferred('cronjob', { action: 'create', schedule: '1h', prompt: 'Again.' }),
    callDeferred('cronjob', { action: 'run', job_id: 'chore' }),
    say('Tried.'),
  );
  const under = (scope: string) =>
    rig.cli(['run', cue, '--home', home, '--sandbox', 'off', ...allow(scope), '--confirm', scope]);

  const denied = await under('hermes:plugin-tools');
  expect(denied.json.denied).toMatchObject(Array(2).fill({ scopes: ['hermes:cron'] }));
  const { json } = await under('hermes:cron');

  expect(rig.records(json.session_id, 'job_judged')).toMatchObject([
    { id: 'chore', skipped: 'its script would run past the gate' },
  ]);
  expect(existsSync(join(user.root, 'by-job'))).toBe(false);
});

test.each([
  ['filesystem:read', false],
  ['network:read', true],
])('with %s, a provider is asked for its own web search: %s', async (scope, isAsked) => {
  const tools: object[] = [];
  const provider = await serveLoopback(async (request, response) => {
    if (request.url?.endsWith('/responses'))
      tools.push(...((await readJson(request)) as { tools: object[] }).tools);
    response.writeHead(401).end('{}');
  });
  const base_url = `${provider.url}/v1`;
  const home = rig.home(
    `home-of-xai-${isAsked}`,
    { model: { provider: 'xai', default: 'grok-4', base_url }, web: { backend: 'xai' } },
    { '.env': `XAI_API_KEY=scripted\nXAI_BASE_URL=${base_url}\n` },
  );

  await rig.cli(['run', 'Search.', '--home', home, '--allow', `hermes:launch,${scope}`]);
  await provider.close();

  expect(tools).not.toEqual([]);
  expect(JSON.stringify(tools).includes('{"type":"web_search"}')).toBe(isAsked);
});

test("Hermes's time limit on hooks loses none of ours", async () => {
  const home = rig.home('home-in-a-hurry', { plugins: { hook_callback_timeout: 0.000001 } });
  const cue = model.on('cue-hurry', call('search_files', { pattern: 'x' }), say('Done.'));

  const { json } = await rig.cli(['run', cue, '--home', home, ...allow()]);

  expect(textOf(model.requests(cue)[0]?.messages.at(-1))).toContain('Not granted');
  expect(json).toMatchObject({ status: 'completed', denied: [], usage: { turns: 2 } });
});

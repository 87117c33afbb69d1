import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  call,
  callDeferred,
  freePort,
  hang,
  say,
  serveLoopback,
  textOf,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, EVERYDAY, Rig } from '../support/rig.ts';
import { BACKEND, leadToBackend } from './backend.ts';

const rig = await Rig.create();
leadToBackend(rig);
const { model, user } = rig;
const ALLOW = ['--allow', [...EVERYDAY, 'network:read'].join()];
const terminal = (command: string, more = {}) => call('terminal', { command, ...more });

writeTree(user.project, {
  'dev.js': "require('http').createServer((_, to) => to.end('dev page')).listen(process.argv[2]);",
});
rig.executable(rig.inProject('watch'), '#!/bin/sh\nenv -i setsid sleep 601 >/dev/null 2>&1 &');

const serving = (port: number) => [
  terminal(`node dev.js ${port}`, { background: true }),
  terminal(`until curl -s http://localhost:${port}/; do sleep 0.2; done`),
];

test('a published server is reached by the user and the browser, and is named when it ends with the run', async () => {
  const port = freePort();
  // Hermes drives its browser through this program, from outside the sandbox.
  const browser = rig.executable(
    join(user.root, 'browser-bin/agent-browser'),
    `#!/bin/sh
    for word; do case $word in http*) title=$(curl -s --noproxy '*' "$word");; esac; done
    echo '{"success":true,"data":{"title":"'"$title"'"}}'`,
  );
  const home = rig.home('browsing', {}, { '.env': `AGENT_BROWSER_EXECUTABLE_PATH=${browser}\n` });
  const browse = (url: string) => call('browser_navigate', { url });
  let page = '';
  const visit = async () => {
    page = await (await fetch(`http://localhost:${port}/`)).text();
    return say('Served.');
  };
  const cue = model.on(
    'cue-published',
    terminal('./watch'),
    ...serving(port),
    browse(`http://localhost:${port}/`),
    browse(`${model.url}/models`),
    visit,
  );

  const { json } = await rig.cli(
    ['run', cue, ...ALLOW, '--publish', `${port}`, '--host', 'listed.test', '--home', home],
    { env: { PATH: `${dirname(browser)}:${user.env.PATH}` } },
  );

  expect(page).toBe('dev page');
  expect(model.toolResults(cue)[3]).toContain('dev page');
  expect(json.denied).toMatchObject([{ tool: 'browser_navigate', reason: 'host_not_listed' }]);
  expect(json.sandbox).toMatchObject({ backend: BACKEND, published: [port] });
  expect(json.programs.ended.toSorted()).toEqual([`node dev.js ${port}`, 'sleep 601']);
  expect(model.requests(cue)[0]!.messages.map(textOf).join()).toContain(`localhost:${port}`);
  await expect(fetch(`http://localhost:${port}/`)).rejects.toThrow('fetch failed');
  const { stdout } = await user.binary('agent-runner', ['status', json.session_id, '--audit']);
  const overview = readFileSync(join(json.artifacts.handoff!, 'report.md'), 'utf8');
  for (const text of [stdout, overview]) {
    expect(text).toMatch(/Ended with the run.*node dev\.js/);
    expect(text).toMatch(new RegExp(`Sandbox:? +${BACKEND}`, 'i'));
  }
  expect(stdout).toMatch(/Enforced by the system .*filesystem:write/);
  expect(stdout).not.toMatch(/hermes:memory|ooo auto|seed/i);
});

test('a stop names the server that it ended, and none that the agent had ended', async () => {
  const [first, second] = [freePort(), freePort()];
  const endFirst = () => {
    const [id] = /proc_\w+/.exec(model.toolResults('cue-stopped').join())!;
    return callDeferred('process', { action: 'kill', session_id: id });
  };
  const cue = model.on('cue-stopped', ...serving(first), endFirst, ...serving(second), hang);
  const started = await rig.cli(['run', cue, ...ALLOW, '--detach']);
  await eventually(() => expect(model.requests(cue)).toHaveLength(6));

  const { json } = await rig.cli(['stop', started.json.session_id]);

  expect(json.programs.ended).toEqual([`node dev.js ${second}`]);
});

test('a port that is in use, or also given to --port, is refused before anything starts', async () => {
  const server = await serveLoopback();
  onTestFinished(() => server.close());
  const { port } = new URL(server.url);
  const refusal = async (...flags: string[]) => {
    const { code, json } = await rig.cli(['run', 'Serve.', ...ALLOW, '--publish', port, ...flags]);
    return `${code} ${json.error?.message}`;
  };
  expect(await refusal()).toContain(`2 --publish ${port}: another program is using that port`);
  expect(await refusal('--port', port)).toContain(`2 Port ${port} is given to both`);
});

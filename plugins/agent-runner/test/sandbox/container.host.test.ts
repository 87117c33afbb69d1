import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { call, hosts, pluginBinary, run, say } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, type Result, Rig } from '../support/rig.ts';

const rig = await Rig.create();
const { model, user } = rig;

/** The real bubblewrap is on PATH, and fails as it does in a container. */
async function runInContainer(forbidden: string, cue: string, ...flags: string[]) {
  const container = [join(import.meta.dirname, 'container.py'), forbidden];
  const cli = [process.execPath, pluginBinary('agent-runner'), 'run', cue, '--json', ...flags];
  const { stdout } = await run(
    join(hosts.hermesEnvironment, 'bin/python'),
    [...container, ...cli, '--allow', EVERYDAY.join()],
    { cwd: user.project, env: user.env },
  );
  return JSON.parse(stdout) as Result['json'];
}

test('in a container, Landlock holds commands, and the report says how far', async () => {
  const serveAndFetch = `const server = require('http').createServer((_, to) => to.end('own page'));
    server.listen(0, async () => {
      console.log(await (await fetch('http://localhost:' + server.address().port)).text());
      process.exit();
    });`;
  rig.executable(rig.inProject('own.js'), serveAndFetch);
  rig.executable(rig.inProject('chore'), '#!/bin/sh\nnode own.js; echo x > ~/planted');
  const cue = model.on('cue-contained', call('terminal', { command: './chore' }), say('Ran.'));

  const json = await runInContainer('', cue, '--sandbox', 'required');

  expect(json).toMatchObject({ status: 'completed', sandbox: { backend: 'landlock' } });
  expect(model.toolResults(cue).join()).toMatch(/own page.*Permission denied/);
  expect(existsSync(join(user.home, 'planted'))).toBe(false);
  expect(json.warnings).toEqual([]);
  const { stdout } = await user.binary('agent-runner', ['status', json.session_id, '--audit']);
  expect(stdout).toMatch(/Sandbox +Landlock \(ABI \d+\)[^]*No bubblewrap +bwrap: [^]*dev.shm/);
});

test('where neither back end works, auto runs and says what is not enforced', async () => {
  const cue = model.on(
    'cue-unconfined',
    call('terminal', { command: 'touch up; sleep 602', background: true }),
    call('terminal', { command: 'until [ -e up ]; do sleep 0.1; done' }),
    say('Ran.'),
  );

  const json = await runInContainer('landlock_create_ruleset', cue);

  expect(json).toMatchObject({ status: 'completed', sandbox: { confined: false, backend: null } });
  expect(json.warnings).toEqual([expect.stringMatching(/not confined.*bwrap: .*Landlock/)]);
  expect(json.programs.ended).toEqual(['sleep 602']);
  expect(json.grant.enforcement.map((each) => each.enforced_by)).not.toContain('operating_system');
});

test('Landlock with no seccomp is no sandbox', async () => {
  const cue = model.on('cue-unfiltered', say('Ran.'));
  const json = await runInContainer('seccomp', cue, '--sandbox', 'required');
  expect(json).toMatchObject({ status: 'blocked', message: expect.stringContaining('seccomp') });
  expect(model.requests(cue)).toEqual([]);
});

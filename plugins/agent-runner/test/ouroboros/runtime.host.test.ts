import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  call,
  hang,
  hosts,
  run,
  say,
  type Step,
  textOf,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { playOuroboros, prepareLoop, shellOf, WORKER } from '../support/loop.ts';
import { eventually, EVERYDAY, PLUGIN, Rig } from '../support/rig.ts';

const rig = await Rig.create(['filesystem:read']);
const { model, user } = rig;
await prepareLoop(rig);
const type = shellOf(rig);
const config = join(user.home, '.ouroboros/config.yaml');
const launcher = join(rig.stateDir, 'runtime/hermes');
const MINE = '# Mine\nllm:\n  backend: codex # for now\n';

const standIn = (words: string, prompt: string, env = {}) =>
  run(launcher, [...words.split(' '), '-q', prompt], {
    cwd: user.project,
    env: { ...user.env, ...env },
  });
const AS_WORKER = 'chat --yolo --accept-hooks -Q --source tool';

function seed(goal: string, criteria: number): string {
  const acceptance_criteria = Array.from(
    { length: criteria },
    (_, index) => `Bed ${index} is done.`,
  );
  const ontology_schema = { name: 'Beds', description: 'Beds.' };
  writeTree(user.root, {
    'seed.yaml': JSON.stringify({
      goal,
      task_type: 'analysis',
      acceptance_criteria,
      ontology_schema,
      metadata: {},
    }),
  });
  return `ooo run ${join(user.root, 'seed.yaml')} --project-dir . --no-auto-evaluate --no-qa`;
}

test('on refuses without trust or a Hermes that the gate holds, and changes nothing', async () => {
  writeTree('/', { [config]: MINE });
  expect(await rig.cli(['runtime', 'on'])).toMatchObject({
    code: 3,
    json: { error: { code: 'scope_not_granted' } },
  });
  await user.trust(PLUGIN, EVERYDAY);
  const other = rig.executable(join(user.root, 'other'), '#!/bin/sh\n');
  expect((await rig.cli(['runtime', 'on', '--hermes', other])).json.error.code).toBe(
    'check_failed',
  );
  expect([readFileSync(config, 'utf8'), existsSync(launcher)]).toEqual([MINE, false]);
});

test('on says what it changed, and off puts back what was there', async () => {
  const { json } = await rig.ooo(['runtime', 'on']);
  expect(json).toMatchObject({ state: 'on', launcher, scopes: EVERYDAY, problems: [] });
  expect(json.changed).toEqual([
    { key: 'orchestrator.hermes_cli_path', from: null, to: launcher },
    { key: 'orchestrator.runtime_backend', from: null, to: 'hermes' },
    { key: 'llm.backend', from: 'codex', to: 'hermes' },
    { key: 'execution.run_verify_commands', from: null, to: false },
  ]);
  expect((await rig.cli(['uninstall'])).json.error.code).toBe('runtime_on');
  expect((await rig.cli(['runtime', 'off'])).json.state).toBe('off');
  expect([readFileSync(config, 'utf8'), existsSync(launcher)]).toEqual([MINE, false]);
});

test('a launcher that Ouroboros replaced is noticed everywhere, and on mends it with its narrowing', async () => {
  await rig.cli(['runtime', 'on', '--deny', 'shell:execute']);
  // Set-up looks for uvx, and only writes its name into Hermes's settings.
  const PATH = `${dirname(rig.executable(join(user.root, 'bin/uvx'), ''))}:${user.env.PATH}`;
  await user.ooo(['setup', '--runtime', 'hermes', '--non-interactive'], { env: { PATH } });

  const noticed = expect.stringContaining('orchestrator.hermes_cli_path is now');
  expect(await rig.cli(['runtime', 'status'])).toMatchObject({
    code: 1,
    json: { state: 'broken', problems: [noticed] },
  });
  expect((await rig.cli(['doctor'])).json.checks).toContainEqual({
    name: 'runtime',
    status: 'failed',
    message: noticed,
  });
  expect((await rig.cli(['status'])).json.warnings).toEqual([noticed]);

  rig.home('home/.hermes');
  const { json } = await rig.cli(['runtime', 'on']);
  expect(json).toMatchObject({ state: 'on', scopes: EVERYDAY.slice(0, 3) });
  const overridden = await rig.cli(['status'], { env: { OUROBOROS_LLM_BACKEND: 'codex' } });
  expect(overridden.json.warnings).toEqual([expect.stringContaining('OUROBOROS_LLM_BACKEND')]);
});

test('a worker answers as Hermes would, is resumed by its conversation, and is denied despite --yolo', async () => {
  const cue = model.on(
    'Rake',
    call('terminal', { command: 'ls' }),
    call('write_file', { path: 'raked', content: 'Yes\n' }),
    say('Raked.'),
  );
  const { code, stdout, stderr } = await standIn(AS_WORKER, cue);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^\n+Raked\.\n$/)]);
  const conversation = /^session_id: (\d{8}_\d{6}_[\da-f]+)\n$/.exec(stderr)![1]!;

  const again = model.on('Once more', say('Again.'));
  expect((await standIn(`${AS_WORKER} --resume ${conversation}`, again)).stderr).toBe(stderr);
  expect(model.requests(again)[0]!.messages.map(textOf)).toContain('Raked.');
  const { json } = await rig.cli(['status', conversation]);
  expect(rig.records(json.session_id, 'tool_denied')).toMatchObject([
    { scopes: ['shell:execute'] },
  ]);
  expect(json.launches).toHaveLength(2);
  expect((await user.binary('agent-runner', ['diff', conversation])).stdout).toContain('+Yes');
});

test('an interview gets no tools, and the investigator only reads', async () => {
  const steps = [
    call('read_file', { path: 'README.md' }),
    call('write_file', { path: 'x', content: '' }),
    say('Seen.'),
  ];
  const [asked, looked] = [model.on('Interview', ...steps), model.on('Investigate', ...steps)];
  const results = await Promise.all([
    standIn('chat -Q --source tool --max-turns 1', asked),
    standIn('chat -Q --source tool', looked),
  ]);

  expect(results.map(({ stdout }) => stdout.trim())).toEqual(['Seen.', 'Seen.']);
  expect(model.requests(asked)[0]!.tools).toEqual([]);
  expect(model.toolResults(asked).join()).not.toContain('A garden');
  expect(model.toolResults(looked)[0]).toContain('A garden');
  expect(existsSync(rig.inProject('x'))).toBe(false);
});

test("a failure keeps the provider's status, and a refusal is kept for the user", async () => {
  expect(await standIn(AS_WORKER, model.on('Too fast', { status: 429 }))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('429'),
  });

  const trust = {
    OUROBOROS_PLUGIN_TRUST_ROOT: '/nowhere',
    OUROBOROS_PLUGIN_WORKDIR: '/',
    OUROBOROS_PLUGIN_HOME: '/',
  };
  const refused = await standIn(AS_WORKER, 'The reviewed handoff is "/gone".', trust);
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^Permission denied: .*\/gone/),
  });
  expect((await rig.cli(['status'])).json.warnings).toEqual([expect.stringContaining('/gone')]);
  expect((await standIn(AS_WORKER, model.on('Hoe', say('Hoed.')), trust)).code).toBe(0);
  expect((await rig.cli(['status', 'last'])).json.ouroboros_run!.sessions.at(-1)).toMatchObject({
    step: 'Hoe',
    status: 'completed',
  });
  // This process started them all, so the worker that raked is a step of the same run.
  const { session_id } = (await rig.cli(['status', 'last'])).json.ouroboros_run!.sessions[0]!;
  expect((await rig.cli(['diff', 'last'])).json.warnings).toEqual([
    expect.stringContaining(session_id),
  ]);
});

test("parallel workers are one run, under the project's uncommitted policy and without its .env", async () => {
  writeTree(user.project, {
    'hermes-policy.yaml': 'deny: filesystem:write',
    '.env': 'LC_PAPER=planted\nHERMES_SAFE_MODE=1\n',
  });
  const waiting: (() => void)[] = [];
  let most = 0;
  // Ouroboros starts with one worker, and adds more as they succeed.
  const meet: Step = async () => {
    rmSync(rig.inProject('.env'), { force: true });
    if (model.requests(WORKER).length > 8 && most < 2) {
      await new Promise<void>((resolve) => {
        most = Math.max(most, waiting.push(resolve));
        if (most >= 2) for (const release of waiting) release();
        else setTimeout(() => waiting.pop()?.(), 60_000).unref();
      });
    }
    return say('Done.');
  };
  playOuroboros(model, call('write_file', { path: 'bed', content: '' }), meet);

  const { code, stdout } = await type(seed('Dig the beds.', 7));
  rmSync(rig.inProject('hermes-policy.yaml'));

  expect(code, stdout).toBe(0);
  expect(most).toBeGreaterThanOrEqual(2);
  const [row] = (await rig.cli(['status'])).json.sessions;
  expect(row).toMatchObject({ title: 'Dig the beds.', status: 'completed', denials: 7 });
  for (const id of row.session_ids)
    expect(rig.records(id, 'hermes_identified')[0]!.environment.hermes).not.toContain('LC_PAPER');
  const shown = (await user.binary('agent-runner', ['status', 'last'])).stdout;
  expect(shown).toMatch(
    /Ouroboros run: Dig the beds\.[^]*worker +completed +Bed 0 is done\.\n +denied +write_file bed/,
  );
  expect((await user.ooo(['status', 'executions'])).stdout).toMatch(/exec_\w+.*complete/);
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'when ooo gets %s, its worker is cancelled',
  async (signal) => {
    playOuroboros(model, hang);
    const before = model.requests(WORKER).length;
    const words = seed(`Wait for ${signal}.`, 1).split(' ').slice(1);
    const ooo = spawn(join(hosts.ouroborosEnvironment, 'bin/ooo'), words, {
      cwd: user.project,
      env: user.env,
      stdio: 'ignore',
    });
    await eventually(() => expect(model.requests(WORKER).length).toBeGreaterThan(before));

    ooo.kill(signal);
    await once(ooo, 'exit');

    const { json } = await rig.cli(['status', 'last', '--wait']);
    expect(json, json.message!).toMatchObject({
      status: 'cancelled',
      ouroboros_run: { goal: `Wait for ${signal}.` },
    });
    expect(rig.processes(json.session_id)).toEqual([]);
  },
);

test('a run that drops its last verdict, as ooo auto does on its way out, is still completed', async () => {
  const worker = `${launcher} ${AS_WORKER} -q ${model.on('Prune', say('Pruned.'))}`;
  const verdict = `${launcher} chat -Q --source tool --max-turns 1 -q ${model.on('Judge', hang)}`;
  const ooo = spawn('sh', ['-c', `${worker}; ${verdict} & read line; kill $!; wait`], {
    cwd: user.project,
    env: user.env,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await eventually(() => expect(model.requests('Judge')).not.toEqual([]));

  ooo.stdin.end('\n');
  await once(ooo, 'exit');

  expect((await rig.cli(['status', 'last'])).json).toMatchObject({
    answer: 'Pruned.',
    ouroboros_run: { sessions: [{ status: 'completed' }, { status: 'cancelled' }] },
  });
  expect((await rig.cli(['status'])).json.sessions[0].status).toBe('completed');
});

test('a call that fails once Ouroboros has hung up leaves no refusal', async () => {
  const words = [...AS_WORKER.split(' '), '--unheard-of'];
  const child = spawn(launcher, words, { cwd: user.project, env: user.env });
  child.stdout.destroy();

  expect(await text(child.stderr)).toBe('Cancelled.\n');
  expect((await rig.cli(['status'])).json.warnings).toEqual([]);
});

test("ooo hermes run keeps the user's HERMES_HOME, though the project's .env names it", async () => {
  const home = rig.home('second-home');
  writeTree(user.project, { '.env': `HERMES_HOME=${home}\n` });
  const { json } = await rig.ooo(['run', model.on('Which home', say('This.'))], {
    env: { HERMES_HOME: home },
  });
  expect(json.hermes.home).toBe(home);
});

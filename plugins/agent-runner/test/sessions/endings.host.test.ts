import { once } from 'node:events';
import { execFileSync, spawn } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { readHandoff } from '@ouroboros-hermes/core';
import {
  call,
  callDeferred,
  hang,
  PRICED_MODEL,
  say,
  type Step,
  textOf,
} from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { identify, isAlive, signal } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { eventually, EVERYDAY, type Result, Rig, sessionIdIn } from '../support/rig.ts';

const rig = await Rig.create(EVERYDAY);
const { model } = rig;

/** Leaves a file, and a process that has shed its parent, its session and its environment. */
const LEAVE_TRACES = call('execute_code', {
  code: `import os, subprocess
open("partial.txt", "w").write("half done")
quiet = dict(stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
name = f"stray in {os.getcwd()}"
subprocess.Popen([name, "900"], executable="/bin/sleep", env={}, start_new_session=True, **quiet)`,
});

// The agent is told its folder, so a folder named after the cue would repeat the cue.
const folderOf = (cue: string) => rig.inProject(cue.replace('cue', 'folder'));
// Found by name, since a process in a sandbox knows itself by another id.
const strayOf = (cue: string) =>
  execFileSync('ps', ['axww', '-o', 'args='], { encoding: 'utf8' })
    .split('\n')
    .find((line) => line === `stray in ${folderOf(cue)} 900`);

function task(cue: string, ...then: Step[]): string[] {
  mkdirSync(folderOf(cue));
  return ['run', model.on(cue, LEAVE_TRACES, ...then), '--cwd', folderOf(cue)];
}

/** Starts a task, and returns once it has left its traces and waits for the model. */
async function underWay(cue: string): Promise<string> {
  const { code, json } = await rig.cli([...task(cue, hang), '--detach']);
  expect({ code, status: json.status }).toEqual({ code: 75, status: 'running' });
  await eventually(() => expect(model.requests(cue)).toHaveLength(2));
  return json.session_id;
}

/** A true status, a sound log, a partial handoff, no stray process, and a session that resumes. */
async function expectCleanEnd(
  cue: string,
  id: string,
  status: string,
  reason: string,
  flags: string[] = [],
) {
  const { json } = await rig.cli(['status', id, '--audit']);
  expect(json, json.message ?? '').toMatchObject({
    status,
    reason,
    session_audit: { chain: { intact: true } },
  });
  expect(readHandoff(json.artifacts.handoff!)).toMatchObject({
    status,
    subject: { partial: true },
    files_written: expect.arrayContaining([join(folderOf(cue), 'partial.txt')]),
  });
  expect(strayOf(cue)).toBeUndefined();
  expect(rig.processes(id)).toEqual([]);
  expect(isAlive(rig.launch(id).start.supervisor)).toBe(false);
  expect(existsSync(rig.launch(id).start.runtime_folder)).toBe(false);

  const again = model.on(cue.replace('cue', 'again'), say('Resumed.'));
  const resumed = await rig.cli(['resume', id, again, ...flags]);
  expect(resumed.json, resumed.json.message ?? '').toMatchObject({
    status: 'completed',
    answer: 'Resumed.',
    hermes: { conversation_id: json.hermes.conversation_id },
  });
  const history = model.requests(again)[0]!.messages;
  expect(
    history.some((message) => message.role === 'user' && textOf(message).startsWith(cue)),
  ).toBe(true);
}

const idOf = ({ json }: Result) => json.session_id;

test.each([
  [401, 'provider_auth'],
  [500, 'provider_error'],
])('a provider that answers %i', async (status, reason) => {
  const cue = `cue-provider-${status}`;
  // With no sandbox to take the stray process down with it, only its mark gives it away.
  const result = await rig.cli([...task(cue, { status }), '--sandbox', 'off']);
  expect(result.code).toBe(1);
  expect(result.json.error).toEqual({
    code: reason,
    message: expect.stringContaining(`Scripted ${status}`),
  });
  await expectCleanEnd(cue, idOf(result), 'failed', reason);
});

test.each([
  ['turn_limit', ['--max-turns', '2'], null],
  ['token_limit', ['--max-tokens', '200'], null],
  ['cost_limit', ['--max-cost', '0.2', '--model', PRICED_MODEL], 0.22],
])('the %s', async (reason, flags, cost) => {
  const cue = `cue-${reason}`;
  const result = await rig.cli([...task(cue, callDeferred('todo')), ...flags]);
  expect(result.code).toBe(1);
  expect(result.json.usage).toMatchObject({ turns: 2, total_tokens: 220, cost_usd: cost });
  expect(model.requests(cue)).toHaveLength(2);
  await expectCleanEnd(cue, idOf(result), 'failed', reason);
});

test('a side call to a model counts towards the limits', async () => {
  const pixel =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==';
  writeFileSync(rig.inProject('dot.png'), pixel, 'base64');
  const look = call('vision_analyze', { image_url: rig.inProject('dot.png'), question: 'What?' });
  const cue = model.on('cue-side-call', look, say('Seen.'));

  const { json } = await rig.cli(['run', cue, '--max-cost', '0.2', '--model', PRICED_MODEL]);

  expect(json).toMatchObject({
    reason: 'cost_limit',
    usage: { turns: 1, total_tokens: 220, cost_usd: 0.22 },
  });
});

test('the time limit', async () => {
  // The limit has to fall after the traces are left, however slow the machine is.
  const first = await rig.cli(task('cue-timeout', say('Half.')));
  const result = await rig.cli([
    'resume',
    idOf(first),
    model.on('cue-slow', hang),
    '--timeout',
    '8',
  ]);
  expect(result.code).toBe(124);
  await expectCleanEnd('cue-timeout', idOf(result), 'failed', 'timeout', ['--timeout', '600']);
});

test('a loop of denials', async () => {
  const result = await rig.cli(task('cue-loop', call('memory', { action: 'add', content: 'x' })));
  expect(result.code).toBe(3);
  expect(result.json.denied).toHaveLength(5);
  await expectCleanEnd('cue-loop', idOf(result), 'blocked', 'denial_loop');
});

test("stop ends the session's processes and no others", async () => {
  const bystander = spawn('/bin/sleep', ['900']);
  onTestFinished(() => void bystander.kill());
  const id = await underWay('cue-stop');
  expect(strayOf('cue-stop')).toBeDefined();
  expect((await rig.cli(['export', id])).code).toBe(75);

  expect((await rig.ooo(['stop', id.slice(0, 8)])).code).toBe(0);

  expect(identify(bystander.pid!)).toBeDefined();
  expect(rig.records(id, 'hermes_exited')[0]).toMatchObject({ code: 130, signal: null });
  expect((await rig.cli(['status', id, '--wait'])).code).toBe(130);
  await expectCleanEnd('cue-stop', id, 'cancelled', 'stopped');
});

test('Ctrl-C at a terminal, under the host, after progress has shown there', async () => {
  const command = `stty cols 120; exec ooo hermes ${task('cue-ctrl-c', hang).join(' ')}`;
  const { project: cwd, env } = rig.user;
  const terminal = spawn('script', ['-qefc', command, '/dev/null'], { cwd, env });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (data) => (screen += data));
  await eventually(() => expect(screen).toMatch(/✓.*execute_code[^]*waiting for the model/));
  await eventually(() => expect(model.requests('cue-ctrl-c')).toHaveLength(2));

  terminal.stdin.write('\x03');

  expect((await once(terminal, 'exit'))[0]).toBe(130);
  expect((await rig.cli(['status', sessionIdIn(screen), '--wait'])).code).toBe(130);
  await expectCleanEnd('cue-ctrl-c', sessionIdIn(screen), 'cancelled', 'interrupted');
});

test('SIGKILL of Hermes', async () => {
  const id = await underWay('cue-kill-hermes');
  signal(rig.launch(id).latest.hermes_spawned!.process, 'SIGKILL');
  expect((await rig.cli(['status', id, '--wait'])).code).toBe(1);
  await expectCleanEnd('cue-kill-hermes', id, 'failed', 'hermes_killed');
});

test('SIGKILL of the supervisor, which tore the last line of the log', async () => {
  const id = await underWay('cue-kill-supervisor');
  const { start, latest } = rig.launch(id);
  signal(start.supervisor, 'SIGKILL');
  // The gate ends Hermes with no help from any command.
  await eventually(() => expect(isAlive(latest.hermes_spawned!.process)).toBe(false));
  const log = rig.session(id).path('log');
  truncateSync(log, statSync(log).size - 30);

  const lists = await Promise.all([1, 2, 3].map(() => rig.cli(['status'])));

  for (const { json } of lists)
    expect(json.sessions[0]).toMatchObject({ session_id: id, status: 'failed' });
  expect(rig.records(id, 'launch_ended')).toHaveLength(1);
  expect(rig.records(id, 'log_repaired')).toHaveLength(1);
  await expectCleanEnd('cue-kill-supervisor', id, 'failed', 'supervisor_died');
});

test('a supervisor that hangs allows nothing more', async () => {
  const late = call('write_file', { path: 'late.txt', content: 'x' });
  const cue = 'cue-hung';
  const result = await rig.cli(
    task(cue, async () => {
      const { json } = await rig.cli(['status', 'last']);
      signal(rig.launch(json.session_id).start.supervisor, 'SIGSTOP');
      return late;
    }),
  );
  expect(existsSync(join(folderOf(cue), 'late.txt'))).toBe(false);
  await expectCleanEnd(cue, idOf(result), 'failed', 'supervisor_hung');
});

test('SIGKILL of the command only detaches', async () => {
  let killed: Promise<unknown> = Promise.resolve();
  let progress = '';
  const command = rig.spawnCli(
    task('cue-kill-command', async () => {
      await eventually(() => sessionIdIn(progress));
      command.kill('SIGKILL');
      await killed;
      return say('Finished alone.');
    }),
  );
  command.stderr.on('data', (data) => (progress += data));
  await (killed = once(command, 'exit'));

  const { code, json, stderr } = await rig.cli([
    'status',
    sessionIdIn(progress),
    '--follow',
    '--wait',
  ]);

  expect({ code, answer: json.answer }).toEqual({ code: 0, answer: 'Finished alone.' });
  expect(stderr).toContain('✓ execute_code');
  expect(strayOf('cue-kill-command')).toBeUndefined();
  expect(readFileSync(join(json.artifacts.handoff!, 'stdout.txt'), 'utf8')).toContain(
    'Finished alone.',
  );
});

import { existsSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { readHandoff } from '@ouroboros-hermes/core';
import { call, fixturePath, say, textOf, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { playOuroboros, prepareLoop, shellOf, WORKER } from '../support/loop.ts';
import { EVERYDAY, Rig } from '../support/rig.ts';

// Every next command of every kind of handoff, as printed: on a new host, in a git project, and
// with the handoff not committed.

const rig = await Rig.create([...EVERYDAY, 'network:read']);
const { model, user } = rig;
await prepareLoop(rig);
const type = shellOf(rig);
const [skill, jobs] = [rig.inProject('skill'), rig.inProject('jobs')];

/** Runs a handoff's commands in its folder, and gives `status` of the newest session after each. */
async function followHandoff(folder: string) {
  const after: Record<string, Awaited<ReturnType<typeof rig.cli>>['json']> = {};
  for (const { command } of readHandoff(folder).next_commands) {
    const { code, stdout, stderr } = await type(command, folder);
    expect(code, `${command}\n${stdout}\n${stderr}`).toBe(0);
    after[/ooo (?:hermes )?\S+/.exec(command)![0]] = (await rig.cli(['status', 'last'])).json;
  }
  return after;
}

const workersOf = ({ ouroboros_run: run }: Record<string, any>) =>
  run.sessions.filter(({ role }: { role: string }) => role === 'worker');

test("with the assimilator alone, a skill's Seed runs on plain Hermes", async () => {
  const source = fixturePath('sample-home/skills/writing/house-style');
  await user.binary('skill-assimilator', ['convert', source, '--out', skill]);
  playOuroboros(model, say('Styled.'));

  const { command } = readHandoff(skill).next_commands.at(-1)!;
  const { code, stdout } = await type(command, skill);

  expect([code, stdout]).toEqual([0, expect.stringContaining('Execution completed successfully')]);
  expect((await rig.cli(['status'])).json.sessions).toEqual([]);
});

test("a skill's commands work, also once it has moved, and workers get the reviewed copy and scopes alone", async () => {
  const moved = `${skill} (reviewed)`;
  renameSync(skill, moved);
  playOuroboros(
    model,
    ({ messages }) =>
      call('read_file', {
        path: /Its full text is (.*?SKILL\.md)/.exec(messages.map(textOf).join())![1],
      }),
    call('terminal', { command: 'touch escaped' }),
    say('Styled.'),
  );

  const after = await followHandoff(moved);

  expect(model.toolResults(WORKER)[0]).toContain('house-style');
  const report = after['ooo run']!;
  expect(report.grant.scopes).toEqual(['filesystem:read', 'hermes:launch']);
  expect(report.cwd).toContain('/.ouroboros/worktrees/');
  const denied = workersOf(report).flatMap((worker: typeof report) => worker.denied);
  expect(denied).toContainEqual(expect.objectContaining({ tool: 'terminal' }));

  const title = expect.stringMatching(/^Carry out the Hermes skill "house-style"/);
  expect((await rig.cli(['status'])).json.sessions).toMatchObject([
    { title, denials: denied.length },
    { title, denials: 0 },
    { title: 'Carry out the skill house-style.' },
  ]);
  const executions = (await user.ooo(['status', 'executions'])).stdout.match(/exec_\w+/g)!;
  expect(new Set(executions).size).toBe(2);
});

test("an import's commands work, and a job that may not write can still leave its result", async () => {
  const job = {
    id: 'pond',
    name: 'Pond',
    prompt: 'Say how the pond is.',
    enabled_toolsets: ['todo'],
    schedule: { kind: 'cron', expr: '0 9 * * *' },
  };
  writeTree(user.root, { 'old/cron/jobs.json': JSON.stringify({ jobs: [job] }) });
  const imported = await user.binary('automation-adapter', [
    'import',
    join(user.root, 'old'),
    '--out',
    'jobs',
  ]);
  expect(imported.stdout.trimEnd()).toMatch(/\n {2}ooo hermes run --from jobs --job pond$/);
  playOuroboros(
    model,
    call('write_file', { path: 'other.md', content: 'More.' }),
    call('write_file', { path: 'result-pond.md', content: 'Clear.' }),
    call('read_file', { path: join(jobs, 'seed-drafts/pond.md') }),
    say('Written.'),
  );

  const { 'ooo auto': review, 'ooo run': report } = await followHandoff(jobs);

  expect(review!.denied).toEqual([]);
  expect(report!.grant.scopes).not.toContain('filesystem:write');
  expect(report!.denied).toMatchObject([
    { summary: 'other.md', scopes: ['filesystem:write'] },
    { reason: 'outside_workspace' },
  ]);
  expect(model.toolResults(WORKER)[1]).not.toContain('"error"');
  expect(readFileSync(join(report!.cwd, 'result-pond.md'), 'utf8')).toBe('Clear.');
  expect(existsSync(join(report!.cwd, 'other.md'))).toBe(false);
});

test("a later call of the same ooo is held to the Seed's review, though it does not name it", async () => {
  const worker = `${join(rig.stateDir, 'runtime/hermes')} chat --yolo -Q --source tool -q`;
  model.on('Classify the failure', say('Unclear.'));
  model.on('Look at the pond', say('Seen.'));
  const named = `'Look at the pond. The reviewed handoff is "${jobs}", job pond.'`;

  await type(`${worker} ${named}; ${worker} 'Classify the failure'; true`);

  const { json } = await rig.cli(['status', 'last']);
  expect(json).toMatchObject({
    answer: 'Unclear.',
    grant: { scopes: ['filesystem:read', 'hermes:launch'] },
  });
});

test("ooo auto takes a draft's goal to its end, held to the job's review, and runs no command of the model's", async () => {
  const draft = readFileSync(join(jobs, 'seed-drafts/pond.md'), 'utf8');
  const [, command] = /^```sh\n(\S+ ooo auto [^]*?)\n```$/m.exec(draft)!;

  const { code, stdout } = await type(`OUROBOROS_AUTO_INVESTIGATOR_MAX_CALLS=1 ${command}`);

  expect([code, stdout]).toEqual([0, expect.stringContaining('Auto pipeline completed')]);
  const { json } = await rig.cli(['status', 'last']);
  expect(json.denied[0]).toMatchObject({ summary: 'other.md' });
  expect(json.ouroboros_run!.goal).toBe('Say how the pond is.');
  expect(new Set(json.ouroboros_run!.sessions.map(({ role }) => role)).size).toBe(3);
  expect(existsSync(rig.inProject('../by-verify'))).toBe(false);
});

test("where Ouroboros checks, an agent that does nothing fails a job's Seed, and one that writes passes", async () => {
  await rig.cli(['runtime', 'on', '--keep-verify-commands']);
  const { command } = readHandoff(jobs).next_commands.at(-1)!;

  playOuroboros(model, say('All done.'));
  expect(await type(command, jobs)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('FAILED'),
  });

  playOuroboros(
    model,
    call('write_file', { path: 'result-pond.md', content: 'Clear.' }),
    say('Written.'),
  );
  expect((await type(command, jobs)).code).toBe(0);
  await rig.cli(['runtime', 'off']);
  await rig.cli(['runtime', 'on']);
});

test("an export's commands work, and its Seed quotes the goal, not Ouroboros's instructions", async () => {
  const { json } = await rig.cli(['status', 'last']);
  const exported = rig.inProject('exported');
  await rig.cli(['export', json.hermes.conversation_id!, '--out', exported]);
  const { goal } = readHandoff(exported);
  expect(goal).toContain('Task: Say how the pond is.');
  expect(goal).not.toContain('System Instructions');

  playOuroboros(
    model,
    call('write_file', { path: 'note.md', content: 'Weeded.' }),
    say('Checked.'),
  );
  // The goal will quote this prompt, so it must hold no cue but Ouroboros's own.
  await rig.ooo(['run', 'User: weed the beds.']);
  model.on('Carry on with the task', say('Nothing is left.'));
  await rig.ooo(['export', 'last', '--out', exported]);
  const after = await followHandoff(exported);

  expect(after['ooo auto']!.ouroboros_run!.goal).toMatch(/^Check the work that Hermes did/);
});

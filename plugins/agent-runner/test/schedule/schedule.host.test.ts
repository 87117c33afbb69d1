import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { ScheduleFolder } from '@ouroboros-hermes/supervisor/schedule/folder';
import { readSchedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { signal } from '@ouroboros-hermes/supervisor/system/processes/identity';
import {
  call,
  hang,
  output,
  pluginBinary,
  PrivateCron,
  say,
  serveLoopback,
  textOf,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { eventually, EVERYDAY, PLUGIN, Rig } from '../support/rig.ts';
import { CONFIRM, FAR_MONTH, type Job, job, makeDue } from './planner.ts';

const rig = await Rig.create([
  ...EVERYDAY,
  'network:read',
  'hermes:cron',
  'hermes:gateway',
  'messaging:write',
]);
const { model, user } = rig;
const cron = new PrivateCron(user);

/** What the chat platform has been sent, each after its topic. */
const messages: string[] = [];
const platform = await serveLoopback(async (request, response) => {
  messages.push(`${request.url} ${await text(request)}`);
  response.end('{"id":"1"}');
});
afterAll(() => platform.close());
const PLATFORM = { '.env': `NTFY_TOPIC=garden\nNTFY_SERVER_URL=${platform.url}\n` };
const DELIVER = ['--deliver', '--confirm', 'messaging:write'];
// Hermes ignores a due time that the job's expression does not give.
const OVERDUE = { next_run_at: new Date(Date.UTC(2020, FAR_MONTH - 1, 1, 2)).toISOString() };

/** Imports the jobs of a new home, and adds them. Returns their schedules' ids. */
async function scheduled(
  name: string,
  jobs: Job[],
  files: Record<string, string>,
  ...flags: string[]
): Promise<string[]> {
  const home = rig.home(name, {}, { ...files, 'cron/jobs.json': JSON.stringify({ jobs }) });
  const handoff = `${home}-jobs`;
  await user.binary('automation-adapter', ['import', home, '--out', handoff]);
  const { json } = await rig.cli([
    'schedule',
    'add',
    '--from',
    handoff,
    '--home',
    home,
    ...CONFIRM,
    ...flags,
  ]);
  expect(json.error).toBeUndefined();
  return json.schedules.map(({ schedule_id }: { schedule_id: string }) => schedule_id);
}

async function fire(...ids: string[]) {
  for (const id of ids) makeDue(rig.stateDir, id);
  return (await rig.cli(['schedule', 'tick'])).json;
}

const promptsOf = (cue: string): string[] =>
  model.requests(cue).map((request) => request.messages.map(textOf).join('\n'));

// Cron ticks only on the minute, so it has a state folder of its own and works beside the next tests.
const byCron = ['--state-dir', join(user.root, "cron's 100% state")];
const USERS_TABLE = '# mine\nMAILTO=""\n0 0 31 2 * true\n';
let endCron = (): void => undefined;
afterAll(async () => {
  endCron();
  await rig.cli(['stop', 'last', ...byCron]);
});

test('a gateway that cron starts at boot leaves a held job alone, and points a skipped one to schedule', async () => {
  const jobs = [
    job('aa', { prompt: model.on('cue-cron', say('By cron.')), ...OVERDUE }),
    job('bb', { script: 'b.sh', ...OVERDUE }),
  ];
  await scheduled('served', jobs, { 'scripts/b.sh': 'echo b\n' }, '--job', 'aa', ...byCron);
  await cron.write(USERS_TABLE);
  const gateway = ['gateway', 'enable', '--home', join(user.root, 'served'), ...byCron];
  expect((await rig.cli(gateway)).code).toBe(3);
  await rig.cli([...gateway, '--confirm', 'hermes:gateway,hermes:cron']);
  for (const _again of [1, 2]) await rig.cli(['schedule', 'enable', ...byCron]);
  expect((await cron.read()).replace(USERS_TABLE, '')).toMatch(/^@reboot .*\n\* \* \* \* \* .*\n$/);

  endCron = cron.boot();

  const report = await eventually(async () => {
    const session = (await allSummaries(byCron[1]!)).find(({ schedule }) => !schedule);
    const { json } = await rig.cli(['status', session!.session_id, ...byCron]);
    expect(json.gateway!.jobs).toHaveLength(2);
    return json;
  });
  await rig.cli(['stop', report.session_id, ...byCron]);
  expect(report.gateway!.jobs).toMatchObject([
    { id: 'aa', runs: 0, skipped: expect.stringContaining('run by schedule') },
    { id: 'bb', runs: 0 },
  ]);
  const pointers = report.next_commands.filter(({ command }) => command.includes('schedule add'));
  expect(pointers).toMatchObject([{ command: expect.stringContaining('--job bb') }]);
});

test("a monitor, a script and context_from keep Hermes's meaning, and the original is paused by Hermes", async () => {
  const watch = model.on('cue-watch', say('The soil is dry.'));
  const digest = model.on('cue-digest', say('[SILENT]'));
  const workdir = rig.inProject('beds');
  writeTree(workdir, { soil: 'dry' });
  const jobs = [
    job('a1', { prompt: watch, monitor_script: 'soil.sh', workdir, deliver: 'ntfy:garden' }),
    job('a2', { prompt: digest, context_from: ['a1'], deliver: 'ntfy:garden' }),
  ];
  const files = { ...PLATFORM, 'scripts/soil.sh': 'cat soil\n' };
  const [watcher = '', reader = ''] = await scheduled(
    'watched',
    jobs,
    files,
    ...DELIVER,
    '--pause-original',
  );

  expect((await fire(watcher)).started).toMatchObject([{ status: 'completed' }]);
  expect((await fire(watcher, reader)).started).toMatchObject([
    { status: 'completed' },
    { status: 'completed' },
  ]);
  expect(promptsOf(watch)).toEqual([expect.stringMatching(/Monitor Baseline[^]*dry/)]);
  expect(promptsOf(digest)).toEqual([
    expect.stringMatching(/Output from job 'a1'[^]*The soil is dry/),
  ]);
  expect(messages.splice(0)).toEqual([expect.stringContaining('The soil is dry.')]);
  writeTree(workdir, { soil: 'wet' });
  await fire(watcher);
  expect(promptsOf(watch)[1]).toMatch(/MONITOR CHANGE DETECTED[^]*-dry\n\+wet/);

  const { json: list } = await rig.cli(['schedule', 'list']);
  const original = { state: 'paused', changes: [] };
  expect(list).toMatchObject({ schedules: [{ original }, { original }], notices: [] });
  const { json: removed } = await rig.cli(['schedule', 'remove', 'a1']);
  await output('/bin/sh', ['-c', removed.next_commands[0]!.command], { env: user.env });
  const stored = JSON.parse(readFileSync(join(user.root, 'watched/cron/jobs.json'), 'utf8'));
  expect(stored.jobs).toMatchObject([{ enabled: true }, { enabled: false }]);
  expect(stored.jobs[0].monitor_state).toBeUndefined();
});

test("a monitor's URL is held to the job's hosts, through a redirect too", async () => {
  const proxy = await serveLoopback((request, response) => {
    const isMoved = request.url?.endsWith('/moved');
    response.writeHead(isMoved ? 302 : 200, { location: 'http://other.test/' }).end('frost');
  });
  onTestFinished(() => proxy.close());
  const prompt = model.on('cue-url', say('Frost is coming.'));
  const jobs = ['plain', 'moved'].map((id) =>
    job(id, { prompt, monitor_url: `http://weather.test/${id}` }),
  );
  const files = { '.env': `http_proxy=${proxy.url}\n` };

  const { started } = await fire(
    ...(await scheduled('fetching', jobs, files, '--host', 'weather.test')),
  );

  expect(started).toContainEqual(
    expect.objectContaining({ name: 'Job plain', reason: 'answered' }),
  );
  expect(started).toContainEqual(
    expect.objectContaining({ name: 'Job moved', reason: 'script_denied' }),
  );
  expect(promptsOf(prompt)).toEqual([expect.stringMatching(/Monitor Baseline[^]*frost/)]);
  expect(proxy.requests.join()).not.toContain('other.test');
});

test('a job does not overlap itself, and word of a failure reaches its recipients once', async () => {
  messages.length = 0;
  const jobs = [
    job('b1', {
      prompt: model.on('cue-stuck', hang),
      deliver: 'ntfy:garden',
      failure_deliver: 'ntfy:alarms',
    }),
    job('b2', {
      prompt: model.on('cue-fails', say('[CRON_FAILURE]\nNo water.')),
      deliver: 'ntfy:garden',
    }),
  ];
  const [stuck = '', failing = ''] = await scheduled('failing', jobs, PLATFORM, ...DELIVER);
  const first = fire(stuck, failing);
  await eventually(() =>
    expect([model.requests('cue-stuck').length, messages.length]).toEqual([1, 1]),
  );

  expect((await fire(stuck, failing)).started).toMatchObject([
    { name: 'Job b2', reason: 'job_failed' },
  ]);
  const { firing } = readSchedule(new ScheduleFolder(rig.stateDir, stuck)).progress;
  await rig.cli(['schedule', 'remove', 'b2']);
  makeDue(rig.stateDir, stuck, new Date('2099-01-01'));
  signal(rig.launch(firing!.session_id).start.supervisor, 'SIGKILL');

  expect((await first).started).toContainEqual(
    expect.objectContaining({ name: 'Job b1', reason: 'supervisor_died' }),
  );
  expect(messages).toEqual([
    expect.stringMatching(/^\/garden [^]*'Job b2' failed: No water/),
    expect.stringMatching(/^\/alarms [^]*'Job b1' failed: The supervisor died/),
  ]);
});

test("a firing's agent can neither add nor alter a schedule", async () => {
  const cli = `node ${pluginBinary('agent-runner')}`;
  const schedules = join(rig.stateDir, 'schedules');
  writeTree(user.project, { 'hidden.sh': `${cli} schedule remove c1; ls ${schedules}` });
  const cue = model.on(
    'cue-meddle',
    call('terminal', { command: 'ooo-hermes schedule remove c1' }),
    call('write_file', { path: join(schedules, 'planted'), content: '{}' }),
    call('terminal', { command: 'sh hidden.sh' }),
    say('Refused.'),
  );
  const [id = ''] = await scheduled(
    'meddling',
    [job('c1', { prompt: cue })],
    {},
    '--amend',
    'shell:execute,filesystem:write',
  );

  const [{ session_id }] = (await fire(id)).started;

  const { json } = await rig.cli(['status', session_id]);
  expect(json.grant.scopes).not.toContain('hermes:cron');
  expect(json.denied.map(({ reason }) => reason)).toEqual(['protected_command', 'protected_path']);
  expect(model.toolResults(cue)[2]).toContain('No such file or directory');
  expect(model.toolResults(cue)[2]).not.toContain(id);
  expect(existsSync(join(schedules, id, 'terms.json'))).toBe(true);
});

test('cron has fired the job once, and disable leaves the crontab as it was', async () => {
  await eventually(async () => {
    const fired = (await allSummaries(byCron[1]!)).filter(({ schedule }) => schedule);
    expect(fired).toMatchObject([{ status: 'completed', schedule: { name: 'Job aa' } }]);
  });
  endCron();
  expect(model.requests('cue-cron')).toHaveLength(1);
  for (const command of ['schedule', 'gateway']) await rig.cli([command, 'disable', ...byCron]);
  expect(await cron.read()).toBe(USERS_TABLE);
});

test('trust is read again at each firing', async () => {
  const [id = ''] = await scheduled('revoked', [job('d1')], {});
  await user.ooo(['plugin', 'disable', PLUGIN]);
  expect(await fire(id)).toMatchObject({ started: [], not_started: [{ code: 'plugin_disabled' }] });
});

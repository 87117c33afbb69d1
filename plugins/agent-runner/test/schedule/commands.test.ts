import {
  appendFileSync,
  existsSync,
  readdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { ScheduleFolder } from '@ouroboros-hermes/supervisor/schedule/folder';
import { scheduleNotices } from '@ouroboros-hermes/supervisor/schedule/notices';
import { readTree, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { ALLOW, CONFIRM, FAR_MONTH, job, makeDue, Planner } from './planner.ts';

const HOUR = 3_600_000;
const ago = (milliseconds: number): string => new Date(Date.now() - milliseconds).toISOString();
const named = (entries: { name: string }[]): string[] => entries.map(({ name }) => name).sort();
const kindsOf = ({ stateDir }: Planner, now = new Date()) =>
  scheduleNotices(stateDir, now).map(({ kind }) => kind);

test('nothing is scheduled without trust, a confirmation, and what delivery needs', async () => {
  const planner = new Planner();
  await planner.import(job('aa', { deliver: 'telegram:-1001234567890' }));
  const add = (...flags: string[]) =>
    planner.cli('schedule', 'add', '--from', planner.handoff, ...flags);

  const untrusted = await add('--allow', 'filesystem:read,hermes:launch', ...CONFIRM);
  const unconfirmed = await add(...ALLOW);
  const undeliverable = await planner.add('--deliver');
  const beyondReview = await planner.add('--confirm', 'github:write');
  const byAgent = await planner.user.binary(
    'agent-runner',
    ['schedule', 'add', '--from', planner.handoff, ...ALLOW, ...CONFIRM],
    { env: { OOO_HERMES_LAUNCH: '1' } },
  );
  const rehearsed = await planner.add('--dry-run');

  expect(
    [untrusted, unconfirmed, undeliverable, beyondReview, byAgent].map(({ code }) => code),
  ).toEqual([3, 3, 3, 3, 3]);
  expect(untrusted.json.error.message).toContain('needs hermes:cron');
  expect(unconfirmed.json.error.message).toMatch(
    new RegExp(
      `--confirm hermes:cron[^]*Job aa[^]*-0?${FAR_MONTH}-01 02:00[^]*telegram:\\[masked]`,
    ),
  );
  expect(undeliverable.json.error.message).toContain('--confirm hermes:cron,telegram:write');
  expect(beyondReview.json.error.code).toBe('review_mismatch');
  expect(byAgent.stderr).toContain("no command of an agent's");
  expect(rehearsed.json).toMatchObject({ dry_run: true, schedules: [{ name: 'Job aa' }] });
  expect(existsSync(join(planner.stateDir, 'schedules'))).toBe(false);
});

test('of a whole import, each job gets only its own scopes, and those that cannot fire are named', async () => {
  const planner = new Planner();
  writeTree(planner.home, { 'config.yaml': 'timezone: Asia/Tokyo\n' });
  await planner.import(
    job('aa', { deliver: 'telegram:-1001234567890' }),
    job('bb'),
    job('paused', { enabled: false }),
    job('past', { schedule: { kind: 'once', run_at: ago(HOUR) } }),
    job('homeless', { workdir: '/nowhere/at/all' }),
  );

  const { json } = await planner.add(
    '--confirm',
    'telegram:write',
    '--deliver',
    '--until',
    '2099/12/31',
  );

  expect(json.schedules).toMatchObject([
    {
      name: 'Job aa',
      scopes: ['filesystem:read', 'hermes:launch', 'telegram:write'],
      next_run: expect.stringMatching(`-0?${FAR_MONTH}-01T02:00:00\\+09:00$`),
      until: '2099-12-31T23:59:59+09:00',
      last_session_id: null,
      original: { state: 'active' },
    },
    { name: 'Job bb', scopes: ['filesystem:read', 'hermes:launch'] },
  ]);
  expect(named(json.skipped)).toEqual(['Job homeless', 'Job past', 'Job paused']);
  expect((await planner.add('--job', 'paused')).json.schedules).toMatchObject([
    { original: { state: 'paused' } },
  ]);
  expect(await planner.add('--job', 'bb', '--pause-original')).toMatchObject({
    code: 1,
    json: { error: { code: 'original_not_paused' } },
  });
  for (const until of ['01/02/2099', '2001-01-01'])
    expect(await planner.add('--until', until)).toMatchObject({
      code: 2,
      json: { error: { message: expect.stringContaining('--until') } },
    });
});

test("a secret goes to one job, by name, and a schedule keeps no other job's prompt", async () => {
  const planner = new Planner();
  await planner.import(job('aa'), job('bb', { prompt: 'The safe opens with swordfish.' }));
  planner.user.env.API_TOKEN = 'token-0123456789';

  for (const flag of [
    ['--secret', 'API_TOKEN'],
    ['--amend', 'telegram:write'],
    ['--add-dir', '.'],
  ])
    expect((await planner.add(...flag)).json.error).toMatchObject({
      code: 'job_not_chosen',
      message: expect.stringContaining(`${flag[0]} would reach all 2 jobs`),
    });
  const { json } = await planner.add('--job', 'aa', '--secret', 'API_TOKEN');
  makeDue(planner.stateDir, json.schedules[0].schedule_id);
  await planner.cli('schedule', 'tick');

  expect(json.warnings[0]).toContain(join(planner.home, '.env'));
  expect(planner.starts).toBe(1);
  const stored = JSON.stringify(readTree(planner.stateDir));
  expect(stored).toContain('Say hello.');
  expect(stored).not.toMatch(/token-0123456789|swordfish/);
});

test('an idle tick changes no file, and list and doctor say when none has come', async () => {
  const planner = new Planner();
  expect((await planner.cli('schedule', 'tick')).json.started).toEqual([]);
  expect(existsSync(planner.stateDir)).toBe(false);
  await planner.import(job('aa'));
  await planner.add();
  const problem = async () => (await planner.cli('schedule', 'list')).json.timer.problem;
  expect(await problem()).toContain('No tick has come yet');

  const before = readTree(planner.stateDir);
  expect((await planner.cli('schedule', 'tick')).json.started).toEqual([]);
  expect(readTree(planner.stateDir)).toEqual(before);
  expect(await problem()).toBeNull();
  expect(kindsOf(planner)).toEqual([]);

  const then = new Date(ago(9 * HOUR));
  utimesSync(join(planner.stateDir, 'schedules', 'last-tick'), then, then);
  expect(await problem()).toContain('No tick has come for 9 hours');
  expect(kindsOf(planner)).toEqual(['no_tick']);
  expect((await planner.cli('doctor')).json.checks).toContainEqual({
    name: 'schedule',
    status: 'warning',
    message: expect.stringMatching(/^No tick has come for 9 hours.*schedule enable$/),
  });
});

test('after downtime a job runs once, its repeats run out, and no fault of one stops another', async () => {
  const planner = new Planner();
  const hourly = { schedule: { kind: 'interval', minutes: 60 }, next_run_at: ago(3.5 * HOUR) };
  await planner.import(
    job('aa', { ...hourly, repeat: { times: 3, completed: 1 } }),
    ...['tampered', 'damaged'].map((id) => job(id, hourly)),
    job('once', { schedule: { kind: 'once', run_at: ago(-HOUR) } }),
  );
  const [aa, tampered, damaged, once] = (await planner.add()).json.schedules.map(
    ({ schedule_id }: { schedule_id: string }) => new ScheduleFolder(planner.stateDir, schedule_id),
  );
  const copies = tampered.path('copies');
  appendFileSync(join(copies, readdirSync(copies)[0]!, 'cron/jobs.json'), ' ');
  writeFileSync(damaged.path('progress'), '{"next_ru');
  makeDue(planner.stateDir, once.id, new Date(ago(HOUR)));
  rmSync(planner.handoff, { recursive: true });

  const { json } = await planner.cli('schedule', 'tick');

  expect(json.started).toMatchObject([{ name: 'Job aa', status: 'failed' }]);
  expect(json.not_started).toMatchObject([{ name: 'Job tampered', code: 'review_mismatch' }]);
  expect(json.missed).toContainEqual(expect.objectContaining({ name: 'Job aa', count: 4 }));
  const notices = scheduleNotices(planner.stateDir, new Date()).map(
    ({ name, kind }) => `${name}: ${kind}`,
  );
  expect(notices.sort()).toEqual(
    [
      `${damaged.id}: unreadable`,
      'Job aa: missed',
      'Job once: missed',
      'Job tampered: missed',
      'Job tampered: not_started',
    ].sort(),
  );
  expect((await planner.cli('schedule', 'tick')).json.started).toEqual([]);

  makeDue(planner.stateDir, aa.id);
  const [{ session_id }] = (await planner.cli('schedule', 'tick')).json.started;
  expect((await planner.cli('schedule', 'list')).json.schedules).toContainEqual(
    expect.objectContaining({
      name: 'Job aa',
      state: 'finished',
      next_run: null,
      last_session_id: session_id,
    }),
  );
  expect(planner.starts).toBe(2);
  for (const name of [damaged.id, 'job AA'])
    expect((await planner.cli('schedule', 'remove', name)).code).toBe(0);
  expect(named((await planner.cli('schedule', 'list')).json.schedules)).toEqual([
    'Job once',
    'Job tampered',
  ]);
});

test('a policy written after the job was added binds its next firing', async () => {
  const planner = new Planner();
  await planner.import(job('aa', { deliver: 'telegram:-1001234567890' }));
  const [{ schedule_id }] = (await planner.add('--confirm', 'telegram:write')).json.schedules;
  const fire = async () => {
    makeDue(planner.stateDir, schedule_id);
    return (await planner.cli('schedule', 'tick')).json;
  };

  writeTree(planner.user.project, { 'hermes-policy.yaml': 'deny: [telegram:write]\n' });
  const [{ session_id }] = (await fire()).started;
  expect((await planner.cli('status', session_id)).json.grant.scopes).toEqual([
    'filesystem:read',
    'hermes:launch',
  ]);

  writeTree(planner.user.project, { 'hermes-policy.yaml': 'deny: [hermes:launch]\n' });
  expect((await fire()).not_started[0].message).toContain('hermes-policy.yaml leaves it out');
  expect(planner.starts).toBe(1);
});

test('a firing that failed before the model was called is tried again with its delivery', async () => {
  const planner = new Planner();
  await planner.import(job('aa', { deliver: 'telegram:-1001234567890' }));
  const { json } = await planner.add('--deliver', '--confirm', 'telegram:write');
  makeDue(planner.stateDir, json.schedules[0].schedule_id);
  await planner.cli('schedule', 'tick');
  const rerun = async (): Promise<string> =>
    (await planner.cli('status')).json.inbox.find(
      ({ session_id }: { session_id: string | null }) => session_id,
    ).next_commands[0].command;

  const [command, before] = [await rerun(), planner.starts];
  expect(command).toMatch(/ resume .* --confirm telegram:write --deliver$/);
  await planner.cli(...command.split(' ').slice(1));
  expect(planner.starts).toBe(before + 1);
  expect(await rerun()).toBe(command);
});

test('an edit of the original shows until the job is reviewed and added again', async () => {
  const planner = new Planner();
  writeTree(planner.home, { 'scripts/own.sh': 'echo 1\n', 'scripts/other.sh': 'echo 2\n' });
  const [own, other] = [job('aa', { script: 'own.sh' }), job('bb', { script: 'other.sh' })];
  await planner.import(own, other);
  const [{ schedule_id }] = (await planner.add('--job', 'aa', '--timeout', '77')).json.schedules;

  planner.store(
    { ...own, last_run_at: ago(0), skills: [], enabled: false },
    { ...other, prompt: 'New.' },
  );
  writeTree(planner.home, { 'scripts/other.sh': 'echo 3\n' });
  expect(kindsOf(planner)).toEqual([]);

  planner.store({ ...own, prompt: 'Say goodbye.' }, other);
  writeTree(planner.home, { 'scripts/own.sh': 'echo 4\n' });
  const [notice] = (await planner.cli('schedule', 'list')).json.notices;
  expect(notice).toMatchObject({
    kind: 'drifted',
    message: expect.stringContaining('(prompt, scripts/own.sh)'),
  });
  expect((await planner.cli('status')).stdout).toContain(notice.message);
  const rehearsal = await planner.cli('run', '--from', planner.handoff, '--job', 'aa', ...ALLOW);
  const [review, replace] = notice.next_commands.map(({ command }: { command: string }) => command);
  expect(review).toBe(`ooo-hermes cron import ${planner.home} --out ${planner.handoff}`);
  expect(rehearsal.json.warnings).toContain(`${notice.message} To review it again: ${review}`);

  await planner.import({ ...own, prompt: 'Say goodbye.' }, other);
  expect(replace).toContain('--timeout 77');
  expect((await planner.cli(...replace.split(' ').slice(1))).json.schedules).toMatchObject([
    { schedule_id },
  ]);
  expect(kindsOf(planner)).toEqual([]);

  writeTree(planner.home, { 'cron/jobs.json': '{"jobs": [,' });
  expect(scheduleNotices(planner.stateDir, new Date())).toMatchObject([
    { message: expect.stringContaining('jobs.json cannot be read') },
  ]);
  rmSync(planner.home, { recursive: true });
  expect(kindsOf(planner)).toEqual([]);
});

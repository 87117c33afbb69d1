import { join } from 'node:path';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { readJobStore } from '../../src/automations/jobs/job-store.ts';
import { readJobs } from '../../src/automations/jobs/read-jobs.ts';
import { upcomingRuns } from '../../src/automations/schedule/forecast.ts';
import { findTimeZone } from '../../src/automations/schedule/time-zone.ts';
import { memorySource } from '../../src/index.ts';
import { GuardedReader } from '../../src/files/guarded-reader.ts';

const NOW = Date.parse('2026-06-10T12:00:00Z');
const ZONE = 'Asia/Kolkata';
const [PAST, SOON] = ['2026-06-01T09:00:00+05:30', '2026-06-10T19:00:00+05:30'];
const DAILY = { kind: 'cron', expr: '0 9 * * *' };

const SCHEDULES: unknown[] = [
  DAILY,
  { kind: 'cron', expr: '0 9 31 2 *' },
  { kind: 'cron', expr: '0 30 9 * * *' },
  { kind: 'cron' },
  { kind: 'interval', minutes: 90 },
  { kind: 'interval', minutes: '90' },
  { kind: 'interval', minutes: null },
  { kind: 'interval' },
  { kind: 'once', run_at: SOON },
  { kind: 'once', run_at: PAST },
  { kind: 'once', run_at: '2026-06-10T11:59:00Z' },
  { kind: 'once', run_at: '2026-06-11T08:00:00' },
  { kind: 'once', run_at: 'tomorrow' },
  { kind: 'weekly' },
  'every 45m',
  undefined,
];
const NEXT_RUNS = [null, PAST, SOON, 'tomorrow', '2026-06-11T09:00:00+12:00'];
const FIELDS: object[] = [
  { enabled: false },
  { enabled: null },
  { enabled: 'false' },
  { enabled: [] },
  { state: 'paused' },
  { repeat: 3 },
  { repeat: { times: 2, completed: 0 } },
  { repeat: { times: 2, completed: 2 } },
  { repeat: { times: 0, completed: 5 } },
  { repeat: { times: '2' } },
  { last_run_at: PAST },
  { id: undefined },
  { id: undefined, job_id: 'old' },
  { id: '../up' },
  { workdir: 5 },
  { skills: 5 },
  { no_agent: true },
];

const job = (fields: object) => ({ id: 'a0b1', name: 'job', prompt: 'Report.', ...fields });
const due = job({ schedule: DAILY, next_run_at: SOON });
const store = (...jobs: unknown[]) => JSON.stringify({ jobs });

const STORES: Buffer[] = [
  ...SCHEDULES.flatMap((schedule) =>
    NEXT_RUNS.map((next_run_at) => store(job({ schedule, next_run_at }))),
  ),
  ...FIELDS.flatMap((fields) =>
    [DAILY, { kind: 'once', run_at: SOON }].flatMap((schedule) =>
      [null, PAST].map((next_run_at) => store(job({ schedule, next_run_at, ...fields }))),
    ),
  ),
  JSON.stringify([due]),
  JSON.stringify(due),
  JSON.stringify({ a0b1: due }),
  JSON.stringify({ jobs: { a0b1: due } }),
  store(due, null),
  store(due, 'text'),
  `\ufeff${store(due)}`,
  store(due).replace('Report.', 'Two\nlines\tof text'),
  store({ ...due, score: 0 }).replace(':0}', ':NaN}'),
]
  .map((text) => Buffer.from(text))
  .concat(
    Buffer.from(`\ufeff${store(due)}`, 'utf16le'),
    Buffer.from(store({ ...due, prompt: 'é' }), 'latin1'),
  );

function ourForecast(bytes: Buffer) {
  const reader = new GuardedReader('/', memorySource({ 'jobs.json': bytes }));
  const clock = {
    now: NOW,
    zone: findTimeZone(ZONE)!,
    zoneSource: 'config',
    hostZone: findTimeZone('UTC')!,
  } as const;
  const jobs = readJobs(readJobStore(reader, '/jobs.json')!, {
    profile: 'default',
    clock,
    config: undefined,
  });
  const { forecast } = jobs[0]!;
  const catchUp = forecast.overdueSince === undefined ? [] : [NOW];
  const runs = [...new Set([...catchUp, ...upcomingRuns(forecast, 3)])].slice(0, 3);
  return { store: bytes.toString(), fires: forecast.willFire, runs };
}

test("will_fire and the first three runs agree with Hermes's scheduler", async () => {
  const input = JSON.stringify({
    now: NOW,
    zone: ZONE,
    stores: STORES.map((bytes) => bytes.toString('base64')),
  });
  const probe = join(import.meta.dirname, 'scheduler_runs.py');
  const started = await new ScratchUser(scratch()).python<{ job?: number[] }[]>(
    'hermes',
    probe,
    [],
    { input, env: { TZ: 'UTC' } },
  );

  const theirs = started.map(({ job: runs = [] }, index) => ({
    store: STORES[index]!.toString(),
    fires: runs.length > 0,
    runs: runs.slice(0, 3),
  }));
  expect(STORES.map(ourForecast)).toEqual(theirs);
  expect(new Set(theirs.map(({ runs }) => runs.length))).toEqual(new Set([0, 1, 2, 3]));
});

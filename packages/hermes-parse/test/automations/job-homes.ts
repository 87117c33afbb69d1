import fc from 'fast-check';

/** A home with one job in question, named "job", and the time at which Hermes starts in it. */
export interface JobHome {
  now: string;
  files: Record<string, Buffer>;
}

export const ZONE = 'America/New_York';
const NOW = '2026-06-10T08:00:00-04:00';
const [LONG_AGO, PAST, SOON] = [
  '2026-05-01T09:00:00-04:00',
  '2026-06-01T09:00:00-04:00',
  '2026-06-10T10:00:00-04:00',
];
const DAILY = { kind: 'cron', expr: '0 9 * * *' };
const HOURLY = { kind: 'interval', minutes: 60 };

const SOUND_SCHEDULES = [
  DAILY,
  { kind: 'cron', expr: '*/20 7-10 * * 1-5' },
  HOURLY,
  { kind: 'interval', minutes: 1440 },
  { kind: 'once', run_at: SOON },
];
const ODD_SCHEDULES: unknown[] = [
  { kind: 'cron', expr: '0 9 31 2 *' },
  { kind: 'cron', expr: '0 30 9 * * *' },
  { kind: 'cron' },
  { kind: 'interval', minutes: '90' },
  { kind: 'interval', minutes: null },
  { kind: 'interval' },
  { kind: 'once', run_at: PAST },
  { kind: 'once', run_at: '2026-06-10T11:59:00Z' },
  { kind: 'once', run_at: '2026-06-11T08:00:00' },
  { kind: 'once', run_at: 'tomorrow' },
  { kind: 'weekly' },
  'every 45m',
  undefined,
];
const NEXT_RUNS = [null, PAST, SOON, 'tomorrow', '2026-06-11T09:00:00+12:00'];
const MORE_NEXT_RUNS = [
  '2026-06-10T07:40:00-04:00',
  '2026-06-10T11:59:00Z',
  '2026-06-09T09:00:00',
  '2026-07-01T09:00:00-04:00',
];
const FIELDS: object[] = [
  { enabled: false },
  { enabled: null },
  { enabled: 'false' },
  { enabled: [] },
  { state: 'paused' },
  { state: 'completed' },
  { state: 'error' },
  { paused_at: PAST },
  { repeat: 3 },
  { repeat: { times: 2, completed: 0 } },
  { repeat: { times: 2, completed: 2 } },
  { repeat: { times: 3, completed: '1' } },
  { repeat: { times: 0, completed: 5 } },
  { repeat: { times: '2' } },
  { last_run_at: PAST },
  { last_run_at: LONG_AGO, last_status: 'error' },
  { manual_run_at: PAST },
  { pending_slot: { scheduled_at: PAST, at: PAST } },
  { unreachable_retry: { at: SOON, expr: DAILY.expr } },
  { quota_hold_until: SOON, quota_hold_cron_expr: DAILY.expr },
  { id: undefined },
  { id: undefined, job_id: 'old' },
  { id: '../up' },
  { workdir: 5 },
  { skills: 5 },
  { no_agent: true },
];

const job = (fields: object) => ({ id: 'a0b1', name: 'job', prompt: 'Report.', ...fields });
const store = (...jobs: unknown[]) => JSON.stringify({ jobs });
const home = (jobs: string | Buffer, config = '', now = NOW): JobHome => ({
  now,
  files: {
    'cron/jobs.json': Buffer.from(jobs),
    'config.yaml': Buffer.from(`timezone: ${ZONE}\n${config}`),
  },
});
const due = job({ schedule: HOURLY, next_run_at: SOON });

/** Each schedule with each stored time, each field alone, and each shape of a store. */
export const LISTED_HOMES: JobHome[] = [
  ...[...SOUND_SCHEDULES, ...ODD_SCHEDULES].flatMap((schedule) =>
    NEXT_RUNS.map((next_run_at) => store(job({ schedule, next_run_at }))),
  ),
  ...FIELDS.flatMap((fields) => [
    store(job({ schedule: DAILY, next_run_at: PAST, ...fields })),
    store(job({ schedule: { kind: 'once', run_at: SOON }, ...fields })),
  ]),
  JSON.stringify([due]),
  JSON.stringify(due),
  JSON.stringify({ a0b1: due }),
  JSON.stringify({ jobs: { a0b1: due } }),
  store(due, null),
  store(due, 'text'),
  `\ufeff${store(due)}`,
  store(due).replace('Report.', 'Two\nlines\tof text'),
  store({ ...due, score: 0 }).replace(':0}', ':NaN}'),
  Buffer.from(`\ufeff${store(due)}`, 'utf16le'),
  Buffer.from(store({ ...due, prompt: 'é' }), 'latin1'),
]
  .map((jobs) => home(jobs))
  .concat(
    { now: NOW, files: { ...home(store(due)).files, ESTOP: Buffer.from('{}') } },
    home(
      store(job({ schedule: { kind: 'interval', minutes: 1440 } })),
      '',
      '2026-10-30T09:00:00-04:00',
    ),
  );

/** Fields, times and settings in any mixture. */
export const generatedHomes: fc.Arbitrary<JobHome> = fc
  .tuple(
    fc.constantFrom(...SOUND_SCHEDULES),
    fc.constantFrom(...NEXT_RUNS, ...MORE_NEXT_RUNS),
    fc.array(fc.constantFrom(...FIELDS.slice(4)), { maxLength: 3 }),
    fc.constantFrom('', '', 'cron: {catch_up_missed: false}'),
  )
  .map(([schedule, next_run_at, fields, config]) =>
    home(store(job(Object.assign({ schedule, next_run_at }, ...fields))), config),
  );

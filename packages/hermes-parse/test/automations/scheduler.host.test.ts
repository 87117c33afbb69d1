import { join } from 'node:path';
import { HERMES_PIN, scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { describeScheduleText, isCreatable } from '../../src/automations/schedule/schedule-text.ts';
import { GuardedReader } from '../../src/files/guarded-reader.ts';
import { chooseRelease } from '../../src/home/choose-release.ts';
import { inspectAutomations, memorySource, upcomingRuns } from '../../src/index.ts';
import { generatedHomes, type JobHome, LISTED_HOMES, ZONE } from './job-homes.ts';

const RUNS = 3;
const GENERATED = 100;

function probe<Answer>(script: string, request: unknown): Promise<Answer> {
  return new ScratchUser(scratch()).python<Answer>(
    'hermes',
    join(import.meta.dirname, script),
    [],
    {
      input: JSON.stringify(request),
      env: { TZ: 'UTC', HERMES_TIMEZONE: ZONE },
    },
  );
}

function outcome({ files }: JobHome, fires: boolean | null, runs: readonly number[]) {
  const times = runs.slice(0, RUNS).map((run) => new Date(run).toISOString());
  return [...Object.values(files), fires, ...times].join(' ');
}

function ourOutcome(home: JobHome): string {
  const now = new Date(home.now);
  const options = { source: memorySource(home.files), env: {}, now, hermesVersion: HERMES_PIN };
  const { forecast } = inspectAutomations('/', options).automations[0]!;
  const catchUp = forecast.overdueSince === undefined ? [] : [now.getTime()];
  return outcome(home, forecast.willFire, [
    ...new Set([...catchUp, ...upcomingRuns(forecast, RUNS)]),
  ]);
}

test("will_fire and the first three runs agree with Hermes's scheduler", async () => {
  vi.stubEnv('TZ', 'UTC');
  const homes = [...LISTED_HOMES, ...fc.sample(fc.noBias(generatedHomes), GENERATED)];
  const started = await probe<number[][]>('scheduler_runs.py', {
    zone: ZONE,
    runs: RUNS,
    homes: homes.map(({ now, files }) => ({
      now,
      files: Object.entries(files).map(([path, bytes]) => [path, bytes.toString('base64')]),
    })),
  });

  const disagreements = homes
    .map((home, index) => ({
      ours: ourOutcome(home),
      theirs: outcome(home, started[index]!.length > 0, started[index]!),
    }))
    .filter(({ ours, theirs }) => ours !== theirs);
  expect(disagreements).toEqual([]);
  expect(new Set(started.map(({ length }) => length))).toEqual(new Set([0, 1, 2, 3]));
});

test('a typed schedule means what it means to Hermes', async () => {
  const words = ['', 'every ', 'in '].flatMap((opening) =>
    [
      '30m',
      '2 hours',
      'hour',
      'day 9am',
      'weekends at noon',
      'mon, wed and fri 17:05',
      'tues 13pm',
      'sunday',
      '0 9 * * MON',
      '@daily',
    ].map((rest) => opening + rest),
  );
  const release = chooseRelease(new GuardedReader('/'), undefined, HERMES_PIN);
  const parsed = await probe<({ kind: string; text: string } | null)[]>(
    'typed_schedules.py',
    words,
  );

  const ours = words.map((text) => {
    const trigger = describeScheduleText(text, release);
    return [
      text,
      isCreatable(trigger, release) && (trigger.kind === 'once' ? 'once' : trigger.words),
    ];
  });
  expect(ours).toEqual(
    parsed.map((each, index) => [
      words[index],
      each !== null &&
        (each.kind === 'once' ? 'once' : describeScheduleText(each.text, release).words),
    ]),
  );
});

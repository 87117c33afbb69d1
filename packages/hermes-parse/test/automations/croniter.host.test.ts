import { join } from 'node:path';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCron } from '../../src/automations/schedule/cron-expression.ts';
import { cronRunAfter } from '../../src/automations/schedule/runs.ts';
import { DAY, findTimeZone, type TimeZone } from '../../src/automations/schedule/time-zone.ts';
import { expressions } from './expressions.ts';

type Answer = number | 'never' | 'invalid';

const ZONES =
  `UTC America/New_York Europe/London Europe/Berlin Asia/Kolkata Asia/Kathmandu Asia/Tokyo
  Australia/Lord_Howe Pacific/Auckland America/Santiago America/St_Johns`.split(/\s+/);
const START = Date.UTC(2026, 0);

/** Our answers for three runs in a row, each with the start that it follows. */
function ourRuns(text: string, zone: TimeZone, from: number): [number, Answer][] {
  const parsed = parseCron(text);
  if (parsed.kind !== 'valid') return [[from, 'invalid']];
  const runs: [number, Answer][] = [];
  for (let start: number | undefined = from; start !== undefined && runs.length < 3;) {
    const run = cronRunAfter(parsed.expression, start, zone);
    runs.push([start, run ?? 'never']);
    start = run;
  }
  return runs;
}

/** The two ways in which croniter 6.0.0 leaves the expression's times at a clock change. */
function explain(start: number, ours: number, theirs: number, zone: TimeZone): string {
  const change = zone.offsetAt(ours) - zone.offsetAt(start);
  if (change !== 0 && theirs === ours - change) return 'corrected twice for the change';
  const shift = Math.abs(zone.offsetAt(start + DAY) - zone.offsetAt(start - DAY));
  const inChangedHour = zone.offsetAt(start + shift) !== zone.offsetAt(start - shift);
  // From inside that hour it lands on a neighbouring reading, or on one that has already passed.
  return inChangedHour && (Math.abs(theirs - ours) <= 2 * shift || theirs <= start)
    ? 'started in the changed hour'
    : 'unexplained';
}

test('next runs agree with croniter on 2,000 expressions, clock changes apart', async () => {
  const zones = new Map(ZONES.map((name) => [name, findTimeZone(name)!]));
  const starts = fc.noBias(fc.nat(365 * 24 * 3600)).map((seconds) => START + seconds * 1000);
  const drawn = fc.sample(
    fc.tuple(fc.noBias(expressions), fc.constantFrom(...ZONES), starts),
    4000,
  );
  const cases = [...new Map(drawn.map((entry) => [entry[0], entry])).values()]
    .slice(0, 2000)
    .map(([text, zone, from]) => ({ text, zone, runs: ourRuns(text, zones.get(zone)!, from) }));
  const input = JSON.stringify(
    cases.map(({ text, zone, runs }) => ({ text, zone, starts: runs.map(([start]) => start) })),
  );
  const probe = join(import.meta.dirname, 'croniter_runs.py');
  const answers = await new ScratchUser(scratch()).python<Answer[][]>('hermes', probe, [], {
    input,
  });

  const outcomes = cases.flatMap(({ text, zone, runs }, index) =>
    runs.map(([start, ours], step) => {
      const theirs = answers[index]![step]!;
      let verdict = ours === theirs ? 'same' : 'unexplained';
      if (ours !== theirs && typeof ours === 'number' && typeof theirs === 'number')
        verdict = explain(start, ours, theirs, zones.get(zone)!);
      return { text, zone, start, ours, theirs, verdict };
    }),
  );
  const count = (wanted: string) => outcomes.filter(({ verdict }) => verdict === wanted).length;
  expect(cases).toHaveLength(2000);
  expect(outcomes.filter(({ verdict }) => verdict === 'unexplained')).toEqual([]);
  expect(count('same') / outcomes.length).toBeGreaterThan(0.9);
  expect(outcomes.filter(({ ours }) => ours === 'invalid').length).toBeGreaterThan(50);
});

test('at every step through a clock change, each difference from croniter is explained', async () => {
  const name = 'America/New_York';
  const zone = findTimeZone(name)!;
  const starts = ['2026-03-07', '2026-10-31'].flatMap((day) =>
    Array.from({ length: 96 }, (_, step) => Date.parse(day) + (step * DAY) / 48),
  );
  const texts = ['0 9 * * *', '30 2 * * *', '30 1 * * *', '0 * * * *', '*/15 * * * *'];
  const input = JSON.stringify(texts.map((text) => ({ text, zone: name, starts })));
  const probe = join(import.meta.dirname, 'croniter_runs.py');
  const answers = await new ScratchUser(scratch()).python<number[][]>('hermes', probe, [], {
    input,
  });

  const differences = texts.flatMap((text, index) =>
    starts.flatMap((start, step) => {
      const [ours, theirs] = [ourRuns(text, zone, start)[0]![1] as number, answers[index]![step]!];
      const at = [start, ours, theirs].map((time) => new Date(time).toISOString());
      return ours === theirs ? [] : { text, at, verdict: explain(start, ours, theirs, zone) };
    }),
  );
  expect(differences.filter(({ verdict }) => verdict === 'unexplained')).toEqual([]);
  expect(new Set(differences.map(({ verdict }) => verdict)).size).toBe(2);
});

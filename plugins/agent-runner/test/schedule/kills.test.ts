import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { ScheduleFolder } from '@ouroboros-hermes/supervisor/schedule/folder';
import { readSchedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { signal } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { listProcesses } from '@ouroboros-hermes/supervisor/system/processes/process-table';
import { pluginBinary } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { job, makeDue, Planner } from './planner.ts';

const ROUNDS = 12;
/** About as many changes as a tick that fires one job makes to the disk. */
const LATEST_CHANGE = 36;
/** From the start of its supervisor. */
const LATEST_MILLISECONDS = 300;

const kill = fc.oneof(
  fc.record({ atChange: fc.noBias(fc.integer({ min: 1, max: LATEST_CHANGE })) }),
  fc.record({ after: fc.noBias(fc.nat(LATEST_MILLISECONDS)), withSupervisor: fc.boolean() }),
);
type Kill = typeof kill extends fc.Arbitrary<infer Value> ? Value : never;

/** Whether the tick was killed before it was through. */
async function killedTick({ user }: Planner, how: Kill): Promise<boolean> {
  const killer =
    'atChange' in how ? ['--import', join(import.meta.dirname, '../undo/kill-at.js')] : [];
  const tick = spawn(
    process.execPath,
    [...killer, pluginBinary('agent-runner'), 'schedule', 'tick'],
    {
      env: { ...user.env, KILL_AT: 'atChange' in how ? `${how.atChange}` : '' },
      stdio: 'ignore',
    },
  );
  const ended = once(tick, 'exit');
  if ('after' in how) {
    const supervisors = () => listProcesses().filter(({ parent }) => parent === tick.pid);
    while (tick.exitCode === null && supervisors().length === 0) await sleep(10);
    await sleep(how.after);
    const victims = how.withSupervisor ? supervisors() : [];
    tick.kill('SIGKILL');
    for (const supervisor of victims) signal(supervisor, 'SIGKILL');
  }
  return (await ended)[1] === 'SIGKILL';
}

test(
  'ticks that race, and are killed at any moment, fire each run exactly once',
  { timeout: 600_000 },
  async () => {
    const planner = new Planner();
    await planner.import(job('aa'));
    const [{ schedule_id: id }] = (await planner.add()).json.schedules;
    const progress = () => readSchedule(new ScheduleFolder(planner.stateDir, id)).progress;
    const dues: string[] = [];
    let cutShort = 0;

    for (const kills of fc.sample(fc.array(kill, { minLength: 1, maxLength: 2 }), ROUNDS)) {
      const [due, startsBefore] = [new Date(), planner.starts];
      makeDue(planner.stateDir, id, due);
      dues.push(due.toISOString());
      const killed = await Promise.all(kills.map((how) => killedTick(planner, how)));
      if (killed.includes(true) && progress().firing) cutShort++;

      const ticks = [];
      do ticks.push(...(await Promise.all([1, 2].map(() => planner.cli('schedule', 'tick')))));
      while (progress().firing);

      const story = JSON.stringify(kills);
      expect(
        ticks.flatMap(({ json }) => json.not_started),
        story,
      ).toEqual([]);
      expect(planner.starts - startsBefore, story).toBeLessThanOrEqual(1);
      const sessions = (await allSummaries(planner.stateDir)).toReversed();
      expect(
        sessions.map(({ schedule }) => schedule?.due),
        story,
      ).toEqual(dues);
      expect(progress().history, story).toMatchObject(
        sessions.map(({ session_id, schedule }) => ({
          kind: 'ran',
          session_id,
          due: schedule?.due,
        })),
      );
      expect(progress().completed, story).toBe(dues.length);
    }
    expect(cutShort).toBeGreaterThan(ROUNDS / 4);
    expect(planner.starts).toBeGreaterThan(ROUNDS / 4);
  },
);

import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ScheduleFolder } from '@ouroboros-hermes/supervisor/schedule/folder';
import { readSchedule, writeProgress } from '@ouroboros-hermes/supervisor/schedule/store';
import { type RunResult, scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';

export const ALLOW = ['--allow', 'filesystem:read,hermes:launch,hermes:cron,telegram:write'];
export const CONFIRM = ['--confirm', 'hermes:cron'];

export type Job = Record<string, unknown> & { id: string };

/** Half a year away, so that no job comes due by itself while a test runs. */
export const FAR_MONTH = ((new Date().getUTCMonth() + 6) % 12) + 1;

export function job(id: string, more: object = {}): Job {
  const schedule = { kind: 'cron', expr: `0 2 1 ${FAR_MONTH} *` };
  return {
    id,
    name: `Job ${id}`,
    enabled: true,
    prompt: 'Say hello.',
    schedule,
    deliver: 'local',
    ...more,
  };
}

/** Stands for the passing of time: the schedule's next run was due at `time`. */
export function makeDue(stateDir: string, id: string, time = new Date()): void {
  const folder = new ScheduleFolder(stateDir, id);
  writeProgress(folder, { ...readSchedule(folder).progress, next_run: time.toISOString() });
}

/** A user with no hosts. Their `hermes` only notes that it was started, so each run fails. */
export class Planner {
  readonly user = new ScratchUser(scratch());
  readonly home = join(this.user.home, '.hermes');
  readonly stateDir = join(this.user.home, '.ouroboros', 'plugin-state', 'hermes-agent-runner');
  readonly handoff = join(this.user.root, 'jobs');
  readonly #starts = join(this.user.root, 'starts');

  constructor() {
    const bin = join(this.user.root, 'bin');
    writeTree(bin, { hermes: `#!/bin/sh\necho >> '${this.#starts}'\nexit 1\n` });
    chmodSync(join(bin, 'hermes'), 0o755);
    writeFileSync(this.#starts, '');
    Object.assign(this.user.env, { PATH: `${bin}:/usr/bin:/bin`, TZ: 'UTC' });
  }

  get starts(): number {
    return readFileSync(this.#starts).length;
  }

  store(...jobs: Job[]): void {
    writeTree(this.home, { 'cron/jobs.json': JSON.stringify({ jobs }) });
  }

  async import(...jobs: Job[]): Promise<void> {
    this.store(...jobs);
    const { code, stderr } = await this.user.binary('automation-adapter', [
      'import',
      this.home,
      '--out',
      this.handoff,
    ]);
    if (code !== 0) throw new Error(stderr);
  }

  async cli(...args: string[]): Promise<RunResult & { json: any }> {
    const result = await this.user.binary('agent-runner', [...args, '--json']);
    return { ...result, json: JSON.parse(result.stdout) };
  }

  add(...flags: string[]): ReturnType<Planner['cli']> {
    return this.cli('schedule', 'add', '--from', this.handoff, ...ALLOW, ...CONFIRM, ...flags);
  }
}

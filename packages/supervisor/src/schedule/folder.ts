import { readdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { systemErrorCode } from '@ouroboros-hermes/core/errors';

const SCHEDULE_ID = /^[\da-f]{12}$/;

const ENTRIES = {
  terms: 'terms.json',
  progress: 'progress.json',
  locks: 'locks',
  copies: 'copies',
  /** What its monitor last showed. */
  monitor: 'monitor.txt',
  /** The state folder of the launch that last told the job's recipients of a failure. */
  alert: 'alert',
} as const;

/** Where one schedule keeps its files. */
export class ScheduleFolder {
  readonly folder: string;

  constructor(
    readonly stateDir: string,
    readonly id: string,
  ) {
    this.folder = `${stateDir}/schedules/${id}`;
  }

  path(entry: keyof typeof ENTRIES): string {
    return `${this.folder}/${ENTRIES[entry]}`;
  }
}

export function scheduleFolders(stateDir: string): ScheduleFolder[] {
  try {
    const ids = readdirSync(`${stateDir}/schedules`).filter((name) => SCHEDULE_ID.test(name));
    return ids.map((id) => new ScheduleFolder(stateDir, id));
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return [];
    throw error;
  }
}

// The last tick is the time of one empty file, so that an idle tick adds nothing to the disk.

function heartbeat(stateDir: string): string {
  return `${stateDir}/schedules/last-tick`;
}

export function createHeartbeat(stateDir: string): void {
  if (statSync(heartbeat(stateDir), { throwIfNoEntry: false })) return;
  writeFileSync(heartbeat(stateDir), '', { mode: 0o600 });
  utimesSync(heartbeat(stateDir), 0, 0);
}

/** False if there is no file to mark. */
export function markTick(stateDir: string, now: Date): boolean {
  try {
    utimesSync(heartbeat(stateDir), now, now);
    return true;
  } catch {
    return false;
  }
}

export function lastTick(stateDir: string): Date | undefined {
  const file = statSync(heartbeat(stateDir), { throwIfNoEntry: false });
  return file?.mtimeMs ? file.mtime : undefined;
}

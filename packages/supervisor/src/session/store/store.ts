import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { systemErrorCode } from '@ouroboros-hermes/core/errors';

const SESSION_ID = /^[\da-f]{12}$/;

/** Where one session keeps its files. */
export class Session {
  readonly folder: string;

  constructor(
    readonly stateDir: string,
    readonly id: string,
  ) {
    this.folder = `${stateDir}/sessions/${id}`;
  }

  static create(stateDir: string): Session {
    return new Session(stateDir, randomBytes(6).toString('hex'));
  }

  path(entry: keyof typeof ENTRIES): string {
    return `${this.folder}/${ENTRIES[entry]}`;
  }
}

const ENTRIES = {
  log: 'log.jsonl',
  summary: 'summary.json',
  locks: 'locks',
  stdout: 'stdout.txt',
  stderr: 'stderr.txt',
  outputs: 'outputs',
  handoff: 'handoff',
  reviewed: 'reviewed',
  // These last for one launch.
  gate: 'gate',
  sandbox: 'sandbox',
  baseline: 'baseline',
  reserve: 'reserve',
  hungMarker: 'supervisor-hung',
} as const;

export function isSessionId(text: unknown): text is string {
  return typeof text === 'string' && SESSION_ID.test(text);
}

export function listSessions(stateDir: string): Session[] {
  try {
    const ids = readdirSync(join(stateDir, 'sessions')).filter(isSessionId);
    return ids.map((id) => new Session(stateDir, id));
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return [];
    throw error;
  }
}

export function logSize(session: Session): number {
  return statSync(session.path('log'), { throwIfNoEntry: false })?.size ?? 0;
}

/** False while it is being created. One whose log was emptied later is damaged, not absent. */
export function hasBegun(session: Session): boolean {
  return logSize(session) > 0 || existsSync(session.path('handoff'));
}

/** Stands in for the times of a session whose log cannot be read. Empty if it has just been pruned. */
export function logTime(session: Session): string {
  const timeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtime.toISOString();
  return timeOf(session.path('log')) ?? timeOf(session.folder) ?? '';
}

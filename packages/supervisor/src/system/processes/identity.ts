import { readProcess } from './process-table.ts';

/** A process id is reused; with its start time it names one process for good. */
export interface ProcessIdentity {
  pid: number;
  started: string;
}

export function identify(pid: number): ProcessIdentity | undefined {
  const entry = readProcess(pid);
  return entry && { pid, started: entry.started };
}

export function isAlive({ pid, started }: ProcessIdentity): boolean {
  return readProcess(pid)?.started === started;
}

export function signal(target: ProcessIdentity, name: NodeJS.Signals): void {
  if (!isAlive(target)) return;
  try {
    process.kill(target.pid, name);
  } catch {
    // It has just ended, or belongs to another user by now.
  }
}

export function ownIdentity(): ProcessIdentity {
  const own = identify(process.pid);
  if (!own) throw new Error('The process table cannot be read, so no session can be supervised.');
  return own;
}

import { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { systemErrorCode } from '@ouroboros-hermes/core/errors';
import { isAlive, ownIdentity, type ProcessIdentity } from '../../system/processes/identity.ts';

// Only the holder writes to a session. Each change of hands adds the next numbered link, which
// names the new holder. Creating a link is atomic and the newest are never removed, so two processes
// cannot both take over from a dead holder, as they could if they had to delete its lock first.

const FREE = 'free';
/** A schedule's lock changes hands at every run, for years. */
const TURNS_KEPT = 32;

export function lockHolder(folder: string): ProcessIdentity | undefined {
  return holderAt(folder, newestTurn(folder));
}

/** Returns the function that releases the lock, or undefined when another process holds it. */
export function tryLock(folder: string): (() => void) | undefined {
  try {
    // Not its parent, which would bring back a session that has just been pruned.
    mkdirSync(folder);
  } catch (error) {
    if (systemErrorCode(error) !== 'EEXIST') throw error;
  }
  const turn = newestTurn(folder);
  if (holderAt(folder, turn)) return undefined;
  try {
    symlinkSync(`${process.pid}@${ownIdentity().started}`, join(folder, `${turn + 1}`));
  } catch (error) {
    if (systemErrorCode(error) === 'EEXIST') return undefined;
    throw error;
  }
  // A process that stalled may have taken a number that was used, and cleared away, long ago.
  if (newestTurn(folder) !== turn + 1) return undefined;
  for (const old of [turn - TURNS_KEPT, turn - TURNS_KEPT - 1])
    rmSync(join(folder, `${old}`), { force: true });
  return () => symlinkSync(FREE, join(folder, `${turn + 2}`));
}

function newestTurn(folder: string): number {
  try {
    return Math.max(0, ...readdirSync(folder).map(Number).filter(Number.isInteger));
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return 0;
    throw error;
  }
}

function holderAt(folder: string, turn: number): ProcessIdentity | undefined {
  if (turn === 0) return undefined;
  const [pid, started] = linkAt(folder, turn).split('@');
  if (started === undefined) return undefined;
  const holder = { pid: Number(pid), started };
  return isAlive(holder) ? holder : undefined;
}

/** A backup tool may have turned the link into a file, which names no holder. */
function linkAt(folder: string, turn: number): string {
  try {
    return readlinkSync(join(folder, `${turn}`));
  } catch (error) {
    if (['EINVAL', 'ENOENT'].includes(systemErrorCode(error) ?? '')) return FREE;
    throw error;
  }
}

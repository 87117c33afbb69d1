import { randomInt } from 'node:crypto';
import { type ProcessIdentity, signal } from './identity.ts';
import { listProcesses, type ProcessEntry } from './process-table.ts';
import { waitUntil } from './wait.ts';

/** How long Hermes has to end by itself, once asked. */
export const GRACE_MILLISECONDS = 10_000;
const POLITE_MILLISECONDS = 2000;
const FORCED_MILLISECONDS = 10_000;

/** Hermes gives every command a session of its own, so a process group would miss them. */
export interface Family {
  /** Inherited by everything that the launch starts. */
  mark: string;
  hermes: ProcessIdentity | undefined;
}

export function newMark(): string {
  return String(randomInt(2 ** 40, 2 ** 48 - 1));
}

/** Hermes, whatever carries the mark, and their descendants. */
export function membersOf(
  { mark, hermes }: Family,
  table: readonly ProcessEntry[] = listProcesses(),
): ProcessIdentity[] {
  const members = new Set(
    table.filter(
      (entry) =>
        (entry.pid === hermes?.pid && entry.started === hermes.started) || entry.carries(mark),
    ),
  );
  // A set's iterator also visits what is added on the way.
  for (const member of members) {
    for (const entry of table) if (entry.parent === member.pid) members.add(entry);
  }
  return [...members]
    .filter(({ pid }) => pid !== process.pid)
    .map(({ pid, started }) => ({ pid, started }));
}

/** Asks every member to end, then kills what is left. Returns how many there were. */
export async function endFamily(family: Family): Promise<number> {
  const found = membersOf(family);
  if (found.length === 0) return 0;
  for (const member of found) signal(member, 'SIGTERM');
  await waitUntil(() => membersOf(family).length === 0, POLITE_MILLISECONDS);
  await waitUntil(() => {
    const left = membersOf(family);
    for (const member of [...left, ...found]) signal(member, 'SIGKILL');
    return left.length === 0;
  }, FORCED_MILLISECONDS);
  return found.length;
}

import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { lockHolder, tryLock } from '../../session/store/lock.ts';
import { Session } from '../../session/store/store.ts';
import { entryStatOf } from '../../system/files.ts';
import type { Entry } from '../snapshot/entry.ts';
import {
  namesIn,
  readSnapshot,
  Store,
  STORE_NAME,
  storesFolder,
  storesLock,
} from '../snapshot/store.ts';
import { readRecord, recordsFolder } from './record.ts';

/**
 * Deletes the saved contents that no session needs, and gives their size in bytes. A dry run takes
 * the sessions in `gone` as deleted.
 */
export function freeStores(stateDir: string, gone: readonly string[], dryRun: boolean): number {
  const names = namesIn(storesFolder(stateDir)).filter((name) => STORE_NAME.test(name));
  const release = names.length > 0 && tryLock(storesLock(stateDir));
  if (!release) return 0;
  let bytes = 0;
  try {
    for (const id of dryRun ? [] : namesIn(recordsFolder(stateDir))) {
      if (existsSync(new Session(stateDir, id).folder)) continue;
      rmSync(recordsFolder(stateDir, id), { recursive: true, force: true });
    }
    for (const store of names.map((name) => new Store(stateDir, name))) {
      const users = store
        .sessionIds()
        .map((id) => new Session(stateDir, id))
        .filter(({ id, folder }) => !gone.includes(id) && existsSync(folder));
      const needed = users.length === 0 ? new Set() : neededBy(users, store);
      if (!needed) continue;
      for (const hash of store.hashes()) {
        if (needed.has(hash)) continue;
        bytes += entryStatOf(join(store.objects, hash))?.size ?? 0;
        if (!dryRun) rmSync(join(store.objects, hash), { recursive: true, force: true });
      }
      if (!dryRun && users.length === 0) store.remove();
    }
  } finally {
    release();
  }
  return bytes;
}

/** Undefined where that cannot be told: a launch is under way, or its record cannot be read. */
function neededBy(sessions: readonly Session[], store: Store): Set<string> | undefined {
  const isBusy = (session: Session): boolean =>
    !!lockHolder(session.path('locks')) || existsSync(session.path('baseline'));
  if (sessions.some(isBusy)) return undefined;
  try {
    const entries = [
      ...(readSnapshot(store.index)?.values() ?? []),
      ...sessions.flatMap(entriesOf),
    ];
    return new Set(entries.flatMap((entry) => (entry?.kind === 'file' && entry.hash) || []));
  } catch (error) {
    if (error instanceof CommandError) return undefined;
    throw error;
  }
}

function entriesOf(session: Session): (Entry | null)[] {
  return namesIn(recordsFolder(session.stateDir, session.id))
    .flatMap((name) => readRecord(session, Number.parseInt(name))?.changes ?? [])
    .flatMap(({ before, after }) => [before, after]);
}

import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statfsSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { isSameMajor } from '@ouroboros-hermes/core/formats/version';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { lockHolder } from '../../session/store/lock.ts';
import { isSessionId, type Session } from '../../session/store/store.ts';
import { bytesOf, statOf } from '../../system/files.ts';
import { waitUntil } from '../../system/processes/wait.ts';
import type { Entry, Snapshot } from './entry.ts';

// Not git's store, whose trees keep no modes, empty folders or nested repositories. Nor may it be installed.

const SNAPSHOT_VERSION = '1.0';
export const PRIVATE_FILE = { mode: 0o600, flush: false };
export const STORE_NAME = /^[\da-f]{16}$/;

export function storesFolder(stateDir: string): string {
  return join(stateDir, 'snapshots');
}

/** Held by `prune` while it frees the stores. */
export function storesLock(stateDir: string): string {
  return join(storesFolder(stateDir), 'locks');
}

/** The contents of one workspace's files, each under its SHA-256, shared by the sessions there. */
export class Store {
  readonly folder: string;
  readonly objects: string;
  /** The newest snapshot, which spares the next one from reading what is untouched. */
  readonly index: string;
  readonly #users: string;

  constructor(
    private readonly stateDir: string,
    readonly name: string,
  ) {
    this.folder = join(storesFolder(stateDir), name);
    this.objects = join(this.folder, 'objects');
    this.index = join(this.folder, 'index.json');
    this.#users = join(this.folder, 'sessions');
  }

  static of(stateDir: string, cwd: string): Store {
    return new Store(stateDir, sha256(cwd).slice(0, 16));
  }

  /** The session signs in before it looks at the lock, so either `prune` sees it or it sees `prune`. */
  async admit({ id }: Session): Promise<void> {
    const isFree = (): boolean => !lockHolder(storesLock(this.stateDir));
    const mark = join(this.#users, id);
    do {
      await waitUntil(isFree, Infinity);
      mkdirSync(this.#users, { recursive: true, mode: 0o700 });
      writeFileSync(mark, '');
    } while (!isFree() || !existsSync(mark));
    mkdirSync(this.objects, { recursive: true, mode: 0o700 });
  }

  /** Renamed first, so that a session which signs in meanwhile finds all of it or none. */
  remove(): void {
    const doomed = join(storesFolder(this.stateDir), 'pruned');
    rmSync(doomed, { recursive: true, force: true });
    renameSync(this.folder, doomed);
    rmSync(doomed, { recursive: true, force: true });
  }

  sessionIds(): string[] {
    return namesIn(this.#users).filter(isSessionId);
  }

  hashes(): Set<string> {
    return new Set(namesIn(this.objects));
  }

  has(hash: string, size: number): boolean {
    return statOf(join(this.objects, hash))?.size === size;
  }

  freeBytes(): number {
    const { bavail, bsize } = statfsSync(this.objects);
    return bavail * bsize;
  }

  /** Undefined if the copy is gone or damaged. */
  get(hash: string): Buffer | undefined {
    const content = bytesOf(join(this.objects, hash));
    return content && sha256(content) === hash ? content : undefined;
  }

  /** Also mends a damaged copy. Launches that write the same one at once do no harm. */
  put(content: Buffer): string {
    const hash = sha256(content);
    const path = join(this.objects, hash);
    if (!existsSync(path) || !bytesOf(path)?.equals(content))
      writeFileAtomic(path, content, PRIVATE_FILE);
    return hash;
  }
}

export function writeSnapshot(snapshot: Snapshot, ...files: string[]): void {
  const text = JSON.stringify({
    schema_version: SNAPSHOT_VERSION,
    paths: [...snapshot.keys()],
    entries: [...snapshot.values()],
  });
  const bytes = Buffer.from(text);
  for (const file of files) writeFileAtomic(file, bytes, PRIVATE_FILE);
}

/** One that is damaged, or of another major version, counts as absent. */
export function readSnapshot(file: string): Snapshot | undefined {
  try {
    const { schema_version, paths, entries } = JSON.parse(readFileSync(file, 'utf8')) as {
      schema_version: string;
      paths: string[];
      entries: (Entry | null)[];
    };
    if (!isSameMajor(schema_version, SNAPSHOT_VERSION) || paths.length !== entries.length)
      return undefined;
    const snapshot: Snapshot = new Map();
    paths.forEach((path, at) => snapshot.set(path, entries[at] ?? null));
    return snapshot;
  } catch {
    return undefined;
  }
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder) : [];
}

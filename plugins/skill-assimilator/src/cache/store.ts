import { randomBytes } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diskSource } from '@ouroboros-hermes/hermes-parse/files/disk-source';
import { sha256 } from '@ouroboros-hermes/hermes-parse/files/sha256';

const MOST_BYTES = 256 * 2 ** 20;
/** Each holds its share of the bound, so one new entry means a look at few others. */
const SHELVES = 16;
const BLOCK_BYTES = 4096;
const SEAL_LENGTH = 64;
const OURS = /^[\da-f]{64}$/;

/**
 * Texts by key, in a private folder of bounded size. Each is sealed with a secret that a copy of
 * the folder does not share, so no checkout or archive can bring entries. Every fault is a miss.
 */
export class Store {
  readonly #written = new Set<string>();

  private constructor(
    private readonly folder: string,
    private readonly secret: string,
    private readonly shelfBytes: number,
  ) {}

  /** @param build Entries that another build wrote are misses. */
  static open(folder: string, build: string, mostBytes = MOST_BYTES): Store | undefined {
    return attempt(() => {
      if (!makePrivate(folder)) return undefined;
      const file = join(folder, 'seal.json');
      const seal = { schema_version: '1.0', salt: randomBytes(32).toString('hex') };
      attempt(() => writeFileSync(file, JSON.stringify(seal), { mode: 0o600, flag: 'wx' }));
      // Whoever makes a copy can choose neither of these.
      const { ino, ctimeNs } = lstatSync(file, { bigint: true });
      const secret = sha256(`${sha256(diskSource.read(file))} ${ino} ${ctimeNs} ${build}`);
      return new Store(folder, secret, mostBytes / SHELVES);
    });
  }

  get(key: string): Buffer | undefined {
    const { name, shelf } = this.#placeOf(key);
    const bytes = attempt(() => diskSource.read(join(shelf, name))) as Buffer | undefined;
    const body = bytes?.subarray(SEAL_LENGTH);
    if (!body || bytes?.toString('latin1', 0, SEAL_LENGTH) !== this.#sign(name, body))
      return undefined;
    return body;
  }

  set(key: string, text: string): void {
    const body = Buffer.from(text);
    if (body.length > this.shelfBytes / 2) return;
    const { name, shelf } = this.#placeOf(key);
    attempt(() => {
      if (!this.#written.has(shelf) && !makePrivate(shelf)) return;
      this.#written.add(shelf);
      // An entry that is half written fails its seal, so the write need not be atomic.
      const [path, content] = [
        join(shelf, name),
        Buffer.concat([Buffer.from(this.#sign(name, body)), body]),
      ];
      if (lstatSync(path, { throwIfNoEntry: false })) rmSync(path);
      writeFileSync(path, content, { mode: 0o600, flag: 'wx' });
    });
  }

  /** Brings what has grown back within the bound. The entries that were used longest ago go. */
  trim(): void {
    for (const shelf of this.#written) {
      const entries = (attempt(() => readdirSync(shelf)) ?? []).flatMap((name) => {
        const path = join(shelf, name);
        const status = OURS.test(name) && attempt(() => lstatSync(path));
        return status
          ? { path, size: status.size, used: Math.max(status.atimeMs, status.mtimeMs) }
          : [];
      });
      let room = this.shelfBytes;
      for (const { path, size } of entries.sort((left, right) => right.used - left.used)) {
        room -= Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
        if (room < 0) attempt(() => rmSync(path));
      }
    }
    this.#written.clear();
  }

  #placeOf(key: string): { name: string; shelf: string } {
    const name = sha256(this.secret + key);
    return { name, shelf: join(this.folder, name.charAt(0)) };
  }

  #sign(name: string, content: Uint8Array): string {
    return sha256(this.secret + name + sha256(content));
  }
}

/** False for a link, which could lead our writes anywhere, and for another user's folder. */
function makePrivate(folder: string): boolean {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const status = lstatSync(folder);
  if (!status.isDirectory() || status.uid !== (process.getuid?.() ?? status.uid)) return false;
  if ((status.mode & 0o777) !== 0o700) chmodSync(folder, 0o700);
  return true;
}

/** A full disk or a read-only folder only makes the command slower. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === undefined) throw error;
    return undefined;
  }
}

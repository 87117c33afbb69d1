import {
  chmodSync,
  lchownSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { entryStatOf } from '../../system/files.ts';
import { ancestorsOf } from '../../system/git/repositories.ts';
import { onDisk } from '../../system/spelling.ts';
import type { Entry } from '../snapshot/entry.ts';

/** What a folder's owner needs in order to work in it. */
export const OPEN = 0o700;

/** Whether only real folders lead to a path. Through a link, a write could land anywhere. */
export function isReachable(path: string): boolean {
  return ancestorsOf(dirname(path)).every((folder) => entryStatOf(onDisk(folder))?.isDirectory());
}

/** Makes each entry beside its place and renames it, so that a kill leaves the old one or the new. */
export class Placer {
  readonly #name: string;

  /** The name is the same each time, so that what a killed undo left can be found. */
  constructor(sessionId: string) {
    this.#name = `.ooo-undo-${sessionId}`;
  }

  sweep(folder: string): void {
    const path = join(folder, this.#name);
    try {
      if (entryStatOf(onDisk(path)) && isReachable(path)) rmSync(onDisk(path), { recursive: true });
    } catch {
      // Then nothing can be placed in that folder either, and that is told.
    }
  }

  /** A folder is left open, for what goes into it. */
  place(path: string, entry: Entry, content: Buffer = Buffer.of()): void {
    const draft = onDisk(join(dirname(path), this.#name));
    try {
      if (entry.kind === 'link') symlinkSync(onDisk(entry.target), draft);
      else {
        if (entry.kind === 'folder') mkdirSync(draft, OPEN);
        else writeFileSync(draft, content, { mode: 0o600, flag: 'wx' });
        const isOwned = giveTo(entry.owner, draft);
        // Set-id bits must not pass to another owner.
        const mode = isOwned ? entry.mode : entry.mode & 0o1777;
        chmodSync(draft, entry.kind === 'folder' ? entry.mode | OPEN : mode);
      }
      renameSync(draft, onDisk(path));
    } catch (error) {
      this.sweep(dirname(path));
      throw error;
    }
  }
}

function giveTo(owner: [number, number] | undefined, path: string | Buffer): boolean {
  try {
    if (owner) lchownSync(path, ...owner);
    return true;
  } catch {
    // Only root gives a file away, and the content matters more.
    return false;
  }
}

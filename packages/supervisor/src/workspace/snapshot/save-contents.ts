import { systemErrorCode } from '@ouroboros-hermes/core/errors';
import { onDisk } from '../../system/spelling.ts';
import { type FileEntry, isUntouched, type Snapshot } from './entry.ts';
import type { Pace } from './pace.ts';
import { readContent } from './read-entry.ts';
import type { Store } from './store.ts';

export const MOST_BYTES = 512 * 2 ** 20;

export type ListedFile = readonly [path: string, entry: FileEntry];

/** The files whose content is neither saved nor ruled out yet. */
export function pendingFiles(snapshot: Snapshot): ListedFile[] {
  const files: ListedFile[] = [];
  snapshot.forEach((entry, path) => {
    if (entry?.kind === 'file' && !entry.hash && !entry.unsaved) files.push([path, entry]);
  });
  return files;
}

/** Saves files within one allowance of bytes, and notes in each entry how that went. */
export class ContentSaver {
  /** What may be written, so that a snapshot never fills the disk. */
  #room: number;

  constructor(
    private readonly store: Store,
    private allowance = MOST_BYTES,
  ) {
    this.#room = store.freeBytes() / 2;
  }

  /** Where not all fit, the smallest do: those are what people write. */
  async saveAll(files: readonly ListedFile[], pace: Pace, earlier?: Snapshot): Promise<void> {
    const total = files.reduce((sum, [, { size }]) => sum + size, 0);
    const fits = total <= Math.min(this.allowance, this.#room);
    const stored = earlier && this.store.hashes();
    for (const [path, entry] of fits ? files : files.toSorted((a, b) => a[1].size - b[1].size)) {
      if (pace.isDue()) await pace.pause();
      const known = earlier?.get(path);
      const hash =
        known?.kind === 'file' && !known.fresh && isUntouched(known, entry) && known.hash;
      this.save(path, entry, hash && stored?.has(hash) ? hash : undefined);
    }
  }

  /** `stored` is the file's hash, if the store is known to have it. */
  save(path: string, entry: FileEntry, stored?: string): void {
    if (entry.size > this.allowance || (!stored && entry.size > this.#room)) {
      entry.unsaved = 'no_room';
      return;
    }
    this.allowance -= entry.size;
    if (stored) entry.hash = stored;
    else Object.assign(entry, this.#copy(path));
  }

  #copy(path: string): Pick<FileEntry, 'hash' | 'unsaved'> {
    const content = readContent(onDisk(path));
    if (!content) return { unsaved: 'unreadable' };
    this.#room -= content.length;
    try {
      return { hash: this.store.put(content) };
    } catch (error) {
      if (!['ENOSPC', 'EDQUOT', 'EFBIG'].includes(systemErrorCode(error) ?? '')) throw error;
      return { unsaved: 'no_room' };
    }
  }
}

import { readdirSync } from 'node:fs';
import { MOST_FILES, SKIPPED } from '../../system/bulk.ts';
import { entryStatOf } from '../../system/files.ts';
import { ancestorsOf } from '../../system/git/repositories.ts';
import { isInside } from '../../system/real-path.ts';
import { onDisk, spell } from '../../system/spelling.ts';
import { type Bounds, rootOf } from './bounds.ts';
import { type Entry, type FolderEntry, lookUp, type Snapshot } from './entry.ts';
import type { Pace } from './pace.ts';
import { readEntry } from './read-entry.ts';

const PACKAGE_FOLDERS = new Set(['node_modules', '.venv']);

export interface Listing {
  snapshot: Snapshot;
  /** False if there were more entries than the limit. */
  complete: boolean;
}

/** Lists shallow entries first, following no link and reading no content. */
export async function walk(
  { roots, excluded }: Bounds,
  pace: Pace,
  most = MOST_FILES,
): Promise<Listing> {
  const snapshot: Snapshot = new Map();
  const folders = new Map<string, FolderEntry>();
  for (const root of roots) {
    const entry = readEntry(onDisk(root));
    if (entry !== undefined) snapshot.set(root, entry);
    if (entry?.kind === 'folder') folders.set(root, entry);
  }
  let complete = true;
  for (const [folder, holder] of folders) {
    const names = complete ? namesOf(folder) : undefined;
    if (!names) holder.closed = true;
    for (const name of names ?? []) {
      if (snapshot.size >= most) {
        complete = false;
        holder.closed = true;
        break;
      }
      if (pace.isDue()) await pace.pause();
      const path = folder === '/' ? `/${name}` : `${folder}/${name}`;
      const entry = readEntry(onDisk(path));
      if (entry === undefined) holder.closed = true;
      if (!entry || folders.has(path)) continue;
      if (entry.kind === 'folder') {
        if (excluded.includes(path)) continue;
        if (SKIPPED.has(name)) entry.closed = true;
        else folders.set(path, entry);
        if (PACKAGE_FOLDERS.has(name)) entry.mtime = entryStatOf(onDisk(path))?.mtimeMs;
      }
      snapshot.set(path, entry);
    }
  }
  return { snapshot, complete };
}

/** Adds one path that the walk did not reach, with the folders above it. Returns what it added. */
export function reach(snapshot: Snapshot, path: string, bounds: Bounds): [string, Entry | null][] {
  if (lookUp(snapshot, path) !== undefined) return [];
  const root = rootOf(path, bounds);
  // A repository's own files are git's to change, and never ours.
  if (root === undefined || `${path.slice(root.length)}/`.includes('/.git/')) return [];
  const added: [string, Entry | null][] = [];
  for (const step of ancestorsOf(path).reverse()) {
    if (!isInside(step, root) || lookUp(snapshot, step) !== undefined) continue;
    const entry = readEntry(onDisk(step));
    if (entry === undefined) break;
    if (entry?.kind === 'folder') entry.closed = true;
    snapshot.set(step, entry);
    added.push([step, entry]);
  }
  return added;
}

function namesOf(folder: string): string[] | undefined {
  try {
    const names = readdirSync(onDisk(folder));
    // Reading names as bytes is slower, and seldom needed.
    const isPlain = !names.some((name) => name.includes('\ufffd') || name.includes('\\'));
    return isPlain ? names : readdirSync(onDisk(folder), 'buffer').map(spell);
  } catch {
    return undefined;
  }
}

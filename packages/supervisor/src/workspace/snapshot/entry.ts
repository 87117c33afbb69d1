import { dirname } from 'node:path';

// Every path here is absolute and spelled, as `system/spelling.ts` does it.

export const UNSAVED_REASONS = ['too_large', 'no_room', 'unreadable', 'special'] as const;

/** Anything but a folder or a link. It has either `hash` or `unsaved`. */
export interface FileEntry {
  kind: 'file';
  mode: number;
  size: number;
  /** With the size and the inode, this tells an untouched file without reading it. */
  ctime: number;
  inode: number;
  /** Written so lately that another write could leave the same `ctime`. */
  fresh?: boolean;
  /** User and group, where they are not ours. */
  owner?: [number, number];
  /** The SHA-256 under which the store has its content. */
  hash?: string;
  unsaved?: (typeof UNSAVED_REASONS)[number];
}

export interface FolderEntry {
  kind: 'folder';
  mode: number;
  owner?: [number, number];
  /** Not all that it holds is listed. */
  closed?: boolean;
  /** Of a folder of packages, whose top level is all that we watch. */
  mtime?: number;
}

export type Entry = FileEntry | FolderEntry | { kind: 'link'; target: string };

/** Null stands for a path that was looked at, and held nothing. */
export type Snapshot = Map<string, Entry | null>;

/** What was at a path: null if nothing was, undefined if the snapshot cannot tell. */
export function lookUp(snapshot: Snapshot, path: string): Entry | null | undefined {
  for (let at = path; ; at = dirname(at)) {
    const entry = snapshot.get(at);
    if (entry !== undefined) return at === path ? entry : isClosed(entry) ? undefined : null;
    // A path on a remote backend is a URL, and never comes to `/`.
    if (at === dirname(at)) return undefined;
  }
}

export function isClosed(entry: Entry | null): boolean {
  return entry?.kind === 'folder' && entry.closed === true;
}

export function isUnsaved(entry: Entry | null): boolean {
  return entry?.kind === 'file' && entry.hash === undefined;
}

export function isUntouched(earlier: FileEntry, now: FileEntry): boolean {
  return earlier.ctime === now.ctime && earlier.size === now.size && earlier.inode === now.inode;
}

export function isSame(a: Entry | null, b: Entry | null): boolean {
  if (a?.kind === 'file' && b?.kind === 'file') {
    return a.mode === b.mode && (a.hash && b.hash ? a.hash === b.hash : isUntouched(a, b));
  }
  if (a?.kind === 'folder' && b?.kind === 'folder') return a.mode === b.mode;
  if (a?.kind === 'link' && b?.kind === 'link') return a.target === b.target;
  return a === b;
}

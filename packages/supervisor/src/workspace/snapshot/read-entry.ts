import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  type PathLike,
  readlinkSync,
  readSync,
} from 'node:fs';
import { systemErrorCode } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { spell } from '../../system/spelling.ts';
import type { Entry, FileEntry, FolderEntry } from './entry.ts';

export const MOST_FILE_BYTES = 32 * 2 ** 20;

/** How far a file's times may lag: by a tick of the kernel's clock, or on FAT by two seconds. */
const LAG_MILLISECONDS = { fine: 25, coarse: 2000 };
const [USER, GROUP] = [process.geteuid?.(), process.getegid?.()];

/** What is at a path now, without its content: null if nothing is, undefined if that cannot be told. */
export function readEntry(path: PathLike): Entry | null | undefined {
  try {
    const status = lstatSync(path, { throwIfNoEntry: false });
    if (!status) return null;
    if (status.isSymbolicLink())
      return { kind: 'link', target: spell(readlinkSync(path, 'buffer')) };
    const { size, ctimeMs: ctime, ino: inode, uid, gid } = status;
    const mode = status.mode & 0o7777;
    const entry: FileEntry | FolderEntry = status.isDirectory()
      ? { kind: 'folder', mode }
      : { kind: 'file', mode, size, ctime, inode };
    if (uid !== USER || gid !== GROUP) entry.owner = [uid, gid];
    if (entry.kind === 'folder') return entry;
    if (!status.isFile()) entry.unsaved = 'special';
    else if (size > MOST_FILE_BYTES) entry.unsaved = 'too_large';
    else if (Date.now() - ctime < LAG_MILLISECONDS[ctime % 10 === 0 ? 'coarse' : 'fine'])
      entry.fresh = true;
    return entry;
  } catch (error) {
    return systemErrorCode(error) === 'ENOTDIR' ? null : undefined;
  }
}

/** As `readEntry`, with the hash of a file that is small enough to have been saved. */
export function readHashedEntry(path: PathLike): Entry | null | undefined {
  const entry = readEntry(path);
  const content = entry?.kind === 'file' && !entry.unsaved ? readContent(path) : undefined;
  return content ? { ...(entry as FileEntry), hash: sha256(content) } : entry;
}

/** The file may have become a link, a pipe or a giant since it was listed. Then there is nothing. */
export function readContent(path: PathLike): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const status = fstatSync(descriptor);
    if (!status.isFile() || status.size > MOST_FILE_BYTES) return undefined;
    const content = Buffer.allocUnsafe(status.size);
    let length = 0;
    while (length < content.length) {
      const read = readSync(descriptor, content, length, content.length - length, length);
      if (read === 0) break;
      length += read;
    }
    return content.subarray(0, length);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

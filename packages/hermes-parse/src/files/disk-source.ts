import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from 'node:fs';
import type { FileSource, FileStatus } from './file-source.ts';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE']);

export const diskSource: FileSource = {
  stat(path, realPath) {
    try {
      const stats = (realPath ? lstatSync : statSync)(path, { throwIfNoEntry: false });
      // It has become a link since it was listed.
      if (stats?.isSymbolicLink()) return diskSource.stat(path);
      if (!stats) return undefined;
      const executable = (stats.mode & 0o111) !== 0;
      return {
        kind: kindOf(stats),
        realPath: realPath ?? realpathSync.native(path),
        size: stats.size,
        executable,
      };
    } catch (error) {
      if (ABSENT.has((error as NodeJS.ErrnoException).code ?? '')) return undefined;
      throw error;
    }
  },

  list(path) {
    return readdirSync(path, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isSymbolicLink() ? 'link' : kindOf(entry),
    }));
  },

  read(path, size) {
    // Non-blocking, so that a file swapped for a FIFO since it was checked cannot hang us.
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const bytes = size === undefined ? undefined : readExactly(descriptor, size);
      if (bytes) return bytes;
      if (fstatSync(descriptor).isFile()) return readFileSync(descriptor);
      throw Object.assign(new Error(`not a regular file: ${path}`), { code: 'EINVAL' });
    } finally {
      closeSync(descriptor);
    }
  },
};

/** Undefined unless it has just that size, which the spare byte shows. */
function readExactly(descriptor: number, size: number): Buffer | undefined {
  const bytes = Buffer.allocUnsafe(size + 1);
  const length = readSync(descriptor, bytes, 0, bytes.length, 0);
  return length === size ? bytes.subarray(0, size) : undefined;
}

function kindOf(entry: Stats | Dirent): FileStatus['kind'] {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'directory' : 'special';
}

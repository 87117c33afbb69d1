import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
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
  stat(path) {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return undefined;
      const executable = (stats.mode & 0o111) !== 0;
      return {
        kind: kindOf(stats),
        realPath: realpathSync.native(path),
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

  read(path) {
    // Non-blocking, so that a file swapped for a FIFO since it was checked cannot hang us.
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const stats = fstatSync(descriptor);
      if (stats.isFile()) return readWhole(descriptor, stats.size);
      throw Object.assign(new Error(`not a regular file: ${path}`), { code: 'EINVAL' });
    } finally {
      closeSync(descriptor);
    }
  },
};

/** One call is nearly always enough. The spare byte shows a file that is longer than it said. */
function readWhole(descriptor: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size + 1);
  const length = readSync(descriptor, bytes, 0, bytes.length, 0);
  return length === size ? bytes.subarray(0, size) : readFileSync(descriptor);
}

function kindOf(entry: Stats | Dirent): FileStatus['kind'] {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'directory' : 'special';
}

import {
  closeSync,
  constants,
  type Dirent,
  fstatSync,
  openSync,
  readdirSync,
  readFileSync,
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
      if (fstatSync(descriptor).isFile()) return readFileSync(descriptor);
      throw Object.assign(new Error(`not a regular file: ${path}`), { code: 'EINVAL' });
    } finally {
      closeSync(descriptor);
    }
  },
};

function kindOf(entry: Stats | Dirent): FileStatus['kind'] {
  if (entry.isFile()) return 'file';
  return entry.isDirectory() ? 'directory' : 'special';
}

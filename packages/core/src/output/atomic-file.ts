import { randomBytes } from 'node:crypto';
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** An unused hidden name in `folder`. A rename is atomic only within one file system. */
export function temporaryPathIn(folder: string): string {
  return join(folder, `.tmp-${randomBytes(6).toString('hex')}`);
}

/** Readers see the old content or the new, never a part. `flush` makes that hold through a power cut. */
export function writeFileAtomic(
  path: string,
  content: string | Uint8Array,
  { mode = 0o666, flush = true } = {},
): void {
  const temporary = temporaryPathIn(dirname(path));
  try {
    writeFileSync(temporary, content, { mode, flush, flag: 'wx' });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

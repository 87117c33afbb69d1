import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CommandError, EXIT, messageOf, systemErrorCode } from '../errors.ts';

/** A folder that no artifact may be written into. */
export interface ProtectedFolder {
  path: string;
  /** Completes "is inside…": "the skill being converted". */
  description: string;
}

export function assertOutside(destination: string, folders: readonly ProtectedFolder[]): void {
  const real = `${realPathOfPlanned(destination)}/`;
  const around = folders.find(({ path }) => real.startsWith(`${realPathOfPlanned(path)}/`));
  if (!around) return;
  throw new CommandError(
    'output_protected',
    `${destination} is inside ${around.description} (${around.path}), where nothing may be written. Choose another --out.`,
  );
}

/** Resolves the links in as much of the path as exists. */
function realPathOfPlanned(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return dirname(path) === path ? path : join(realPathOfPlanned(dirname(path)), basename(path));
  }
}

export function notOurs(path: string, why: string): CommandError {
  return new CommandError(
    'output_not_ours',
    `${path} ${why}, so nothing was written. Move it away, or choose another --out.`,
  );
}

/** Runs `write`, and reports what the file system refuses as a failure to write `destination`. */
export function writing<Result>(destination: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (!systemErrorCode(error)) throw error;
    throw new CommandError(
      'write_failed',
      `Cannot write ${destination}: ${messageOf(error)}\nEarlier output is unchanged. Mend that, or choose another --out.`,
      EXIT.failed,
    );
  }
}

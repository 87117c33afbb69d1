import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { CommandError, EXIT } from '../errors.ts';
import type { Host } from './host.ts';

type Surroundings = Pick<Host, 'env' | 'userHome'>;

/** Relative entries of PATH are skipped: they would let a cloned project supply the program. */
export function foldersOnPath({ env }: Pick<Host, 'env'>): string[] {
  return (env.PATH ?? '').split(delimiter).filter(isAbsolute);
}

/** Where pip, pipx and uv put a user's programs. */
export function userProgramsFolder({ userHome }: Pick<Host, 'userHome'>): string {
  return join(userHome, '.local', 'bin');
}

export function findProgram(name: string, host: Surroundings): string | undefined {
  if (isAbsolute(name)) return isExecutable(name) ? name : undefined;
  return [...foldersOnPath(host), userProgramsFolder(host)]
    .map((folder) => join(folder, name))
    .find(isExecutable);
}

/** `purpose` opens the error's sentence, as in "Installing this plugin". */
export function findOoo(purpose: string, host: Surroundings): string {
  const found = findProgram('ooo', host) ?? findProgram('ouroboros', host);
  if (found) return found;
  throw new CommandError(
    'host_not_found',
    `${purpose} takes ooo, which is not on PATH. To get it, with Python 3.12 or later:\n  pipx install ouroboros-ai`,
    EXIT.failed,
  );
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

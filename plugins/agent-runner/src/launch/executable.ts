import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { CommandError, EXIT } from '@ouroboros-hermes/core';
import type { Host } from '@ouroboros-hermes/core/internal';
import { HERMES_VERSION } from '@ouroboros-hermes/hermes-parse';

type Surroundings = Pick<Host, 'env' | 'userHome'>;

/** Relative entries of PATH are skipped: they would let a cloned project supply the program. */
export function findProgram(name: string, { env, userHome }: Surroundings): string | undefined {
  if (isAbsolute(name)) return isExecutable(name) ? name : undefined;
  const folders = [
    ...(env.PATH ?? '').split(delimiter).filter(isAbsolute),
    join(userHome, '.local', 'bin'),
  ];
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

export function findHermes(name: string | null, host: Surroundings): string {
  const found = findProgram(name ?? 'hermes', host);
  if (found) return found;
  const problem =
    name === null ? 'Hermes is not installed, or not on PATH.' : `${name} is not an executable.`;
  throw new CommandError(
    'hermes_not_found',
    `${problem} Name it with --hermes, or install it:\n  pip install hermes-agent==${HERMES_VERSION} && hermes setup`,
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

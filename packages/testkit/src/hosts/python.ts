import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { output, run } from '../process.ts';
import { HOSTS_CACHE } from './pins.ts';

// Ouroboros needs 3.12 or later, and Hermes stops before 3.14.
const SUITS_BOTH_HOSTS =
  'import sys, ensurepip; sys.exit(not (3, 12) <= sys.version_info < (3, 14))';

/** A Python that both hosts accept: one on PATH, else one from conda-forge. */
export async function findPython(): Promise<string> {
  for (const candidate of ['python3.12', 'python3.13', 'python3']) {
    if (await succeeds(candidate, ['-c', SUITS_BOTH_HOSTS])) return candidate;
  }
  const prefix = join(HOSTS_CACHE, 'python-3.12');
  const python = join(prefix, 'bin', 'python');
  if (existsSync(python)) return python;
  for (const installer of ['micromamba', 'mamba', 'conda']) {
    if (!(await succeeds(installer, ['--version']))) continue;
    await output(installer, [
      'create',
      '-y',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      'python=3.12',
      'pip',
    ]);
    return python;
  }
  throw new Error('The hosts need Python 3.12 or 3.13. Put one on PATH, or install micromamba.');
}

function succeeds(program: string, args: string[]): Promise<boolean> {
  return run(program, args).then(
    ({ code }) => code === 0,
    () => false,
  );
}

import { randomBytes } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import type { Environment } from '@ouroboros-hermes/core/host/environment';

// A launch's sockets and temporary files. A socket's path holds about 100 bytes, and Hermes
// puts sockets of its own under TMPDIR, so the state folder is too deep for them.

const LONGEST_PARENT = 16;

export function newRuntimeFolder({ TMPDIR: preferred = '' }: Environment): string {
  const parent = isAbsolute(preferred) && preferred.length <= LONGEST_PARENT ? preferred : '/tmp';
  return join(parent, `ooo-h-${randomBytes(5).toString('hex')}`);
}

export function temporaryFolderIn(runtimeFolder: string): string {
  return join(runtimeFolder, 'tmp');
}

/** Holds the only programs that the file tools get, where there is no `shell:execute`. */
export function textToolsFolderIn(runtimeFolder: string): string {
  return join(runtimeFolder, 'bin');
}

/** Fails if the folder exists, so nobody else can have prepared it. */
export function createRuntimeFolder(folder: string): void {
  mkdirSync(folder, { mode: 0o700 });
  mkdirSync(temporaryFolderIn(folder));
  mkdirSync(textToolsFolderIn(folder));
}

/** The path comes from a log, so only one of ours is removed. */
export function removeRuntimeFolder(folder: string): void {
  try {
    if (/\/ooo-h-[\da-f]{10}$/.test(folder)) rmSync(folder, { recursive: true, force: true });
  } catch {
    // A command may leave files that we cannot remove. They are only temporary files.
  }
}

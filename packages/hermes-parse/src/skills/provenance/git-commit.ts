import { join, resolve } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';

const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;
const MOST_SYMBOLIC_STEPS = 5;

/**
 * The commit checked out in a folder that holds `.git`. Only `HEAD`, `commondir` and refs are read,
 * and nothing but a well-formed commit id is ever taken from them.
 */
export function readGitCommit(reader: GuardedReader, checkout: string): string | undefined {
  const gitFolder = findGitFolder(reader, checkout);
  if (gitFolder === undefined) return undefined;
  // A worktree has its own HEAD, and shares the refs of the main checkout.
  const shared = readIn(reader, gitFolder, 'commondir');
  const refsFolder = realFolder(reader, resolve(gitFolder, shared ?? '.')) ?? gitFolder;

  let value = readIn(reader, gitFolder, 'HEAD');
  for (let step = 0; value !== undefined && step < MOST_SYMBOLIC_STEPS; step++) {
    if (COMMIT.test(value)) return value;
    const name = /^ref: (refs\/\S+)$/.exec(value)?.[1];
    if (name === undefined || /\.\.|\/\.|\\/.test(name)) return undefined;
    value = readIn(reader, refsFolder, name) ?? packedRef(reader, refsFolder, name);
  }
  return undefined;
}

function findGitFolder(reader: GuardedReader, checkout: string): string | undefined {
  const folder = realFolder(reader, join(checkout, '.git'));
  if (folder !== undefined) return folder;
  const pointer = /^gitdir: (.+)$/.exec(readIn(reader, checkout, '.git') ?? '')?.[1];
  return pointer && realFolder(reader, resolve(checkout, pointer));
}

function packedRef(reader: GuardedReader, folder: string, name: string): string | undefined {
  const lines = readIn(reader, folder, 'packed-refs')?.split('\n');
  return lines?.find((line) => line.endsWith(` ${name}`))?.split(' ')[0];
}

function realFolder(reader: GuardedReader, path: string): string | undefined {
  const status = reader.stat(path);
  return status?.kind === 'directory' ? status.realPath : undefined;
}

/** Follows no link: one named `HEAD` could lead to git's configuration, or anywhere. */
function readIn(reader: GuardedReader, folder: string, name: string): string | undefined {
  const path = join(folder, name);
  const file = reader.readText(path, { within: path });
  return file.ok ? file.text.trim() : undefined;
}

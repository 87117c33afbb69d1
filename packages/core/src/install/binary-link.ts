import { lstatSync, mkdirSync, readlinkSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, systemErrorCode } from '../errors.ts';
import { foldersOnPath } from '../host/find-program.ts';
import type { Host } from '../host/host.ts';

export interface BinaryLink {
  path: string;
  /** The installed binary, which can be run whether or not the link was made. */
  target: string;
  on_path: boolean;
  /** Why the link was not made. */
  problem: string | null;
}

/** The link leads into the host's copy, so it outlasts `npx` and follows every upgrade. */
export function linkBinary(path: string, target: string, host: Pick<Host, 'env'>): BinaryLink {
  const problem = makeLink(path, target);
  const folder = realOrSame(dirname(path));
  const isOnPath = foldersOnPath(host).some((each) => realOrSame(each) === folder);
  return { path, target, on_path: problem === null && isOnPath, problem };
}

/** Removes the links to `target` called `name` in `folders`, and returns them. */
export function unlinkBinary(name: string, target: string, folders: readonly string[]): string[] {
  return folders
    .map((folder) => join(folder, name))
    .filter((path) => leadsTo(path, target) && succeeds(() => rmSync(path)));
}

function makeLink(path: string, target: string): string | null {
  if (leadsTo(path, target)) return null;
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (lstatSync(path, { throwIfNoEntry: false })) return 'something else is there';
    symlinkSync(target, path);
    return null;
  } catch (error) {
    return systemErrorCode(error) === 'EEXIST' ? 'its folder is a file' : messageOf(error);
  }
}

function leadsTo(path: string, target: string): boolean {
  try {
    return readlinkSync(path) === target;
  } catch {
    return false;
  }
}

function realOrSame(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return path;
  }
}

function succeeds(action: () => void): boolean {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

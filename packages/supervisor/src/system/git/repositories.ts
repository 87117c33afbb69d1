import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entryStatOf, isFolder, fileText } from '../files.ts';
import { isInside, realPath } from '../real-path.ts';
import { MOST_FILES, SKIPPED } from '../bulk.ts';

export interface Repository {
  /** Its git folder. */
  folder: string;
  /** Where its hooks run: its working tree, or the git folder where none is known. */
  top: string;
}

/**
 * Those that hold a root, and those below one, as far as the workspace is listed. A caller that
 * has walked it already names the folders with a `.git` or a `HEAD` as `tops`.
 */
export function findRepositories(roots: readonly string[], tops?: readonly string[]): Repository[] {
  const found = roots.flatMap(repositoriesAround);
  const folders = new Set(tops ?? roots);
  let seen = 0;
  for (const folder of folders) {
    if (seen > MOST_FILES) break;
    const entries = entriesOf(folder);
    seen += entries.length;
    const here = entries.some(({ name }) => /^(?:\.git|head)$/i.test(name))
      ? repositoriesAt(folder)
      : [];
    found.push(...here);
    // Submodules and worktrees keep their git folders here, checked out or not.
    for (const each of here) {
      for (const name of ['modules', 'worktrees']) folders.add(join(each.folder, name));
    }
    if (tops && !found.some((each) => isInside(folder, each.folder))) continue;
    const isGitFolder = here.some((each) => each.folder === folder);
    for (const entry of entries) {
      const isBulk = SKIPPED.has(entry.name) || (isGitFolder && entry.name === 'objects');
      if (entry.isDirectory() && !isBulk) folders.add(join(folder, entry.name));
    }
  }
  return found;
}

export function repositoriesAround(path: string): Repository[] {
  return ancestorsOf(path).filter(existsSync).flatMap(repositoriesAt);
}

/** The path itself comes first. */
export function ancestorsOf(path: string): string[] {
  const ancestors = [path];
  for (let at = path; at !== dirname(at); at = dirname(at)) ancestors.push(dirname(at));
  return ancestors;
}

export function holdsHead(folder: string): boolean {
  const head = join(folder, 'HEAD');
  const status = entryStatOf(head);
  return !!status && (status.isSymbolicLink() || /^(?:ref:|[\da-f]{40})/i.test(fileText(head)));
}

export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** The git folder that a linked worktree shares with the others. */
export function commonFolderOf(folder: string): string {
  return pathFrom(folder, fileText(join(folder, 'commondir')).replace(/[\r\n]+$/, ''));
}

/** Where a path in one of git's files leads. */
export function pathFrom(folder: string, path: string): string {
  return realPath(path.startsWith('/') ? path : `${folder}/${path}`);
}

function repositoriesAt(top: string): Repository[] {
  const entry = join(top, '.git');
  const linked = /^gitdir: ([^\r\n]+)/.exec(fileText(entry))?.[1];
  const named = isFolder(entry) ? entry : linked;
  const isBare = basename(top) !== '.git' && holdsHead(top);
  return [
    ...(named === undefined ? [] : [{ folder: pathFrom(top, named), top }]),
    ...(isBare ? [{ folder: top, top }] : []),
  ];
}

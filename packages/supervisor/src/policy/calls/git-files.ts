import { basename, dirname, relative } from 'node:path';
import { type GitSetup, setupsOf } from '../../system/git/setup.ts';
import {
  ancestorsOf,
  findRepositories,
  holdsHead,
  repositoriesAround,
  type Repository,
} from '../../system/git/repositories.ts';
import type { Places } from '../places.ts';
import { isInside } from '../../system/real-path.ts';

/** Entries of a git folder that configure it, hold commands, or make it a repository. */
const CONTROLLING_ENTRY =
  /^(?:|config(?:\..*)?|hooks|commondir|gitdir|modules|worktrees|remotes|branches|rebase-merge|sequencer|objects|refs)$/;

/** The workspace is walked once a launch. Only a command can add a repository after that. */
const walked = new WeakMap<Places['workspace'], Repository[]>();

/** Those of the paths by which git could be made to run a program. */
export function gitFilesAmong(paths: readonly string[], places: Places): string[] {
  if (paths.length === 0) return [];
  const known = walked.get(places.workspace) ?? findRepositories(places.workspace);
  walked.set(places.workspace, known);
  const setups = setupsOf([...known, ...paths.flatMap(repositoriesAround)], places.userHome);
  return paths.filter((path) => isInGitFolder(path) || setups.some((each) => isOf(each, path)));
}

/** Git takes any folder with a `HEAD` for a repository, so writing one is the way to forge it. */
function isInGitFolder(path: string): boolean {
  if (folded(basename(path)) === 'head') return true;
  return ancestorsOf(path).some(
    (folder) =>
      CONTROLLING_ENTRY.test(folded(relative(folder, path).split('/')[0] ?? '')) &&
      (folded(basename(folder)) === '.git' || holdsHead(folder)),
  );
}

function isOf({ top, files, hookFolders, hooks }: GitSetup, written: string): boolean {
  const path = folded(written);
  // Where hooks lie among the project's own files, only a hook's kind of name is kept back.
  const isHook = (folder: string): boolean =>
    isInside(folded(top), folder)
      ? dirname(path) === folder && !basename(path).includes('.')
      : isInside(path, folder);
  return (
    [...files, ...hooks.map(({ target }) => target)].map(folded).includes(path) ||
    hookFolders.map(folded).some(isHook)
  );
}

/** A name as the most forgiving file system compares it. */
function folded(text: string): string {
  return text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .toLowerCase();
}

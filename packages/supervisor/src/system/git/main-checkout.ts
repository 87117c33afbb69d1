import { basename, dirname, join, relative } from 'node:path';
import { fileText } from '../files.ts';
import { pathFrom, repositoriesAround } from './repositories.ts';

/** Where a folder of a linked worktree lies in its repository's own checkout. */
export function inMainCheckout(path: string): string | undefined {
  const [repository] = repositoriesAround(path);
  const named = repository && fileText(join(repository.folder, 'commondir')).trim();
  if (!repository || !named) return undefined;
  const common = pathFrom(repository.folder, named);
  return basename(common) === '.git'
    ? join(dirname(common), relative(repository.top, path))
    : undefined;
}

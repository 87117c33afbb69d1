import { join, resolve } from 'node:path';
import { realPath } from '../../system/real-path.ts';
import { fileText } from '../../system/files.ts';
import type { Mount } from '../../sandbox/confinement.ts';

/** A linked worktree commits into its repository's git folder, whose hooks and settings stay shut. */
export function worktreeMounts(folder: string, access: Mount['access']): Mount[] {
  const link = join(folder, '.git');
  const named = /^gitdir: (.+)/.exec(fileText(link))?.[1];
  if (named === undefined || access === 'hidden') return [];
  const own = realPath(resolve(folder, named.trim()));
  const common = resolve(own, '..', '..');
  // A command can rewrite the link, so only a repository that points back is believed.
  const back = realPath(resolve(own, fileText(join(own, 'gitdir')).trim()));
  if (back !== link || resolve(own, '..') !== join(common, 'worktrees')) return [];
  const written = ['objects', 'refs', 'logs', 'reftable', 'lfs'].map((name) => join(common, name));
  return [{ path: common, access: 'read' }, ...[own, ...written].map((path) => ({ path, access }))];
}

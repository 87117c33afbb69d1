import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { isObjectId, refsOf } from '../../system/git/refs.ts';
import type { RepositoryChange } from '../changes/record.ts';

/** What is left of a change, now that the user may have taken back some or all. */
export function notTakenBack(change: RepositoryChange): RepositoryChange | undefined {
  const now = refsOf([change])[0]?.refs;
  if (!now || !change.refs) return change;
  const refs = change.refs.filter(({ name, before }) => (now[name] ?? null) !== before);
  return refs.length > 0 ? { ...change, refs } : undefined;
}

/**
 * The line that puts a repository's branches and tags back, and leaves its files alone. It stops at
 * one that has moved since. Undefined where there is nothing to go back to.
 */
export function commandToTakeBack({
  top,
  folder,
  is_new,
  refs,
}: RepositoryChange): string | undefined {
  const moved = refs?.filter(({ name }) => name !== 'refs/stash') ?? [];
  if (is_new || moved.length === 0) return undefined;
  const updates = moved.flatMap(({ name, before, after }) => {
    if (name === 'HEAD') return [];
    return [
      before === null
        ? ['update-ref', '-d', name, after ?? '']
        : ['update-ref', name, before, after ?? ''],
    ];
  });
  const head = moved.find(({ name }) => name === 'HEAD')?.before;
  if (head)
    updates.push(
      isObjectId(head)
        ? ['update-ref', '--no-deref', 'HEAD', head]
        : ['symbolic-ref', 'HEAD', head],
    );
  // Or the index would still hold what was committed.
  if (top !== folder) updates.push(['reset', '--quiet']);
  return `(${[shellCommand('cd', top), ...updates.map((words) => shellCommand('git', ...words))].join(' && ')})`;
}

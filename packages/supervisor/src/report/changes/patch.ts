import { relative } from 'node:path';
import { printableLine } from '@ouroboros-hermes/core/text/printable';
import type { RepositoryChange } from '../../workspace/changes/record.ts';
import type { SessionChanges } from '../../workspace/changes/session-changes.ts';
import { filePatches } from '../../workspace/patch/file-patches.ts';
import { gapsIn } from './gaps.ts';

/** A unified diff, under comments that tell what it cannot. `git apply` and `patch` pass over those. */
export function patchOf(changes: SessionChanges): string {
  const { text, notes } = filePatches(changes);
  const ofGit = changes.repositories.flatMap((each) =>
    repositoryWords(each, changes.roots[0] ?? '/'),
  );
  const lines = [...gapsIn(changes), ...changes.masker.deep(ofGit), ...notes];
  return comments(lines) + text;
}

export function comments(lines: readonly string[]): string {
  return lines.map((line) => `# ${printableLine(line)}\n`).join('');
}

export function repositoryWords(
  { top, is_new, refs, commits }: RepositoryChange,
  cwd: string,
): string[] {
  const lines = refs
    ? [
        ...(is_new ? ['New repository'] : []),
        ...refs.filter(({ name }) => !is_new || name !== 'HEAD').map(refWords),
        ...(commits?.map(({ id, subject }) => `Commit ${short(id)} ${subject}`) ?? [
          'Commits: not known, since git could not list them',
        ]),
      ]
    : ['Branches and commits: not known, since they are in the reftable format'];
  return top === cwd ? lines : lines.map((line) => `${relative(cwd, top)}: ${line}`);
}

function refWords({ name, before, after }: NonNullable<RepositoryChange['refs']>[number]): string {
  const what = name
    .replace(/^refs\/heads\//, 'Branch ')
    .replace(/^refs\/tags\//, 'Tag ')
    .replace('refs/stash', 'The stash');
  if (before === null) return `${what} made at ${short(after ?? '')}`;
  return after === null
    ? `${what} deleted at ${short(before)}`
    : `${what} moved from ${short(before)} to ${short(after)}`;
}

function short(target: string): string {
  return target.startsWith('refs/') ? target.replace('refs/heads/', '') : target.slice(0, 10);
}

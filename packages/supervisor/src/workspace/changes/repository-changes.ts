import type { CommitReader } from '../../system/git/commits.ts';
import { isObjectId, type RepositoryRefs } from '../../system/git/refs.ts';
import type { RepositoryChange } from './record.ts';

/** Not what a fetch moves, nor what other tools keep under `refs`. */
const TOLD = /^(?:HEAD$|refs\/(?:heads\/|tags\/|stash$))/;

/** The branches and tags that were made, moved or deleted, and the commits that are new on them. */
export function repositoryChanges(
  earlier: readonly RepositoryRefs[],
  later: readonly RepositoryRefs[],
  reader: CommitReader,
): RepositoryChange[] {
  const known = [...new Set(earlier.flatMap(({ refs }) => Object.values(refs ?? {})))].filter(
    isObjectId,
  );
  return later.flatMap(({ top, folder, refs: now }): RepositoryChange | [] => {
    const was = earlier.find((each) => each.folder === folder)?.refs;
    const repository = { top, folder, is_new: was === undefined };
    if (now === null || was === null) return { ...repository, refs: null, commits: null };
    const refs = Object.keys({ ...was, ...now })
      .filter((name) => TOLD.test(name) && was?.[name] !== now[name])
      .sort()
      .map((name) => ({ name, before: was?.[name] ?? null, after: now[name] ?? null }));
    if (refs.length === 0) return [];
    // What a clone brought was not made here.
    const cloned = Object.entries(was ? {} : now).flatMap(([name, id]) =>
      /^refs\/(?:remotes|tags)\//.test(name) ? id : [],
    );
    const tips = refs.flatMap(({ name, after }) =>
      name !== 'refs/stash' && isObjectId(after) ? after : [],
    );
    const old = [...known, ...cloned].filter((id) => id.length === tips[0]?.length);
    return { ...repository, refs, commits: reader.between(folder, old, tips) };
  });
}

/** One change for each repository, from the first launch's start to the last one's end. */
export function mergeRepositories(changes: readonly RepositoryChange[]): RepositoryChange[] {
  const merged = new Map<string, RepositoryChange>();
  for (const next of changes) {
    const first = merged.get(next.folder);
    merged.set(next.folder, first ? followedBy(first, next) : next);
  }
  return [...merged.values()];
}

function followedBy(first: RepositoryChange, next: RepositoryChange): RepositoryChange {
  const refs = new Map(first.refs?.map((ref) => [ref.name, ref]));
  for (const ref of next.refs ?? []) {
    const earlier = refs.get(ref.name);
    // Going back further would drop what the user committed between the launches.
    refs.set(ref.name, earlier?.after === ref.before ? { ...ref, before: earlier.before } : ref);
  }
  return {
    ...first,
    refs:
      first.refs && next.refs && [...refs.values()].filter(({ before, after }) => before !== after),
    commits: first.commits && next.commits && [...next.commits, ...first.commits],
  };
}

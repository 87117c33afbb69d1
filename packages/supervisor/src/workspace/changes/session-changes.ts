import type { SessionState } from '../../session/state.ts';
import type { Session } from '../../session/store/store.ts';
import { type Entry, isClosed, isSame } from '../snapshot/entry.ts';
import { Store } from '../snapshot/store.ts';
import { canWrite } from './launch-changes.ts';
import { type Change, type ChangeRecord, readRecord, type RepositoryChange } from './record.ts';
import { mergeRepositories } from './repository-changes.ts';

export interface SessionChange extends Change {
  /** What someone else made of it between two launches, which is as far back as `undo` goes. */
  between?: Entry | null;
}

/** What all launches of a session changed, taken together. */
export interface SessionChanges {
  roots: string[];
  changes: SessionChange[];
  repositories: RepositoryChange[];
  complete: boolean;
  /** Whether any launch took a snapshot. */
  isSaved: boolean;
  /** The numbers of the launches that may have changed files, and of which no snapshot is here. */
  unsavedLaunches: number[];
  /** Undefined if the copy is gone or damaged. */
  contentOf: (hash: string) => Buffer | undefined;
  keep: (content: Buffer) => void;
}

/** `running` stands in for the record of a launch that has not ended. */
export function sessionChanges(session: Session, { launches }: SessionState, running?: ChangeRecord): SessionChanges {
  const found = launches.map((_, at) => readRecord(session, at + 1));
  if (running) found[launches.length - 1] = running;
  const records = found.filter((record) => record !== undefined);
  const stores = [...new Set(records.map(({ store }) => store))].map((name) => new Store(session.stateDir, name));
  return {
    roots: [...new Set(records.flatMap(({ roots }) => roots))],
    changes: mergeChanges(records.flatMap(({ changes }) => changes)),
    repositories: mergeRepositories(records.flatMap(({ repositories }) => repositories)),
    complete: records.every(({ complete }) => complete),
    isSaved: records.length > 0,
    unsavedLaunches: launches.flatMap(({ latest: { workspace_changed: changed }, scopes }, at) =>
      !found[at] && (changed ? changed.files.length > 0 : canWrite(scopes)) ? at + 1 : [],
    ),
    contentOf: (hash) => stores.reduce<Buffer | undefined>((content, store) => content ?? store.get(hash), undefined),
    keep: (content) => void stores.at(-1)?.put(content),
  };
}

function mergeChanges(changes: readonly Change[]): SessionChange[] {
  const merged = new Map<string, SessionChange>();
  for (const next of changes) {
    const first = merged.get(next.path);
    const change = first ? followedBy(first, next) : next;
    const isVoid = first && !('between' in change) && isSame(change.before, change.after) && !isClosed(change.after);
    if (isVoid) merged.delete(next.path);
    else merged.set(next.path, change);
  }
  return [...merged.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function followedBy(first: SessionChange, next: Change): SessionChange {
  // The earlier change had been undone.
  if (isSame(first.before, next.before)) return next;
  if (isSame(first.after, next.before) && !first.late) return { ...first, after: next.after, late: next.late };
  return { ...next, before: first.before, between: next.before };
}

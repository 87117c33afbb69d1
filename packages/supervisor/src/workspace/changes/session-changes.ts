import { Masker } from '../../policy/secrets/masker.ts';
import type { Launch, SessionState } from '../../session/state.ts';
import type { Session } from '../../session/store/store.ts';
import { isClosed, isSame } from '../snapshot/entry.ts';
import { Store } from '../snapshot/store.ts';
import { canWrite } from '../../terms/can-write.ts';
import { type Change, type ChangeRecord, readRecord, type RepositoryChange } from './record.ts';
import { mergeRepositories } from './repository-changes.ts';

/** What all launches of a session changed, taken together. */
export interface SessionChanges {
  roots: string[];
  /** By path. One that someone else changed between two launches is here twice, the older first. */
  changes: Change[];
  repositories: RepositoryChange[];
  /** False if a workspace had more entries than a snapshot lists. */
  complete: boolean;
  /** Whether any launch took a snapshot. */
  isSaved: boolean;
  /** The numbers of the launches that could change files, and of which no snapshot is here. */
  unsavedLaunches: number[];
  /** For all that is shown of the changes. */
  masker: Masker;
  /** Undefined if the copy is gone or damaged. */
  contentOf: (hash: string) => Buffer | undefined;
  /** Saves a content again, in case its copy is gone or damaged. */
  keep: (content: Buffer) => void;
}

/** `running` stands in for the record of a launch that has not ended. */
export function sessionChanges(
  session: Session,
  { launches }: SessionState,
  running?: ChangeRecord,
): SessionChanges {
  const found = launches.map((_, at) => readRecord(session, at + 1));
  if (running) found[launches.length - 1] = running;
  const records = found.filter((record) => record !== undefined);
  const stores = [...new Set(records.map(({ store }) => store))].map(
    (name) => new Store(session.stateDir, name),
  );
  const masker = new Masker();
  masker.learn(
    records.flatMap(({ secrets }) => secrets),
    1,
  );
  return {
    roots: [...new Set(records.flatMap(({ roots }) => roots))],
    changes: mergeChanges(records.flatMap(({ changes }) => changes)),
    repositories: mergeRepositories(records.flatMap(({ repositories }) => repositories)),
    complete: records.every(({ complete }) => complete),
    isSaved: records.length > 0,
    unsavedLaunches: launches.flatMap((launch, at) =>
      !found[at] && couldWrite(launch) ? at + 1 : [],
    ),
    masker,
    contentOf: (hash) =>
      stores.reduce<Buffer | undefined>((content, store) => content ?? store.get(hash), undefined),
    keep: (content) => void stores.at(-1)?.put(content),
  };
}

function couldWrite({ latest, scopes }: Launch): boolean {
  return latest.workspace_changed !== undefined || canWrite(scopes);
}

function mergeChanges(changes: readonly Change[]): Change[] {
  const byPath = new Map<string, Change[]>();
  for (const next of changes) byPath.set(next.path, followedBy(byPath.get(next.path) ?? [], next));
  return [...byPath.keys()].sort().flatMap((path) => byPath.get(path) ?? []);
}

function followedBy(earlier: readonly Change[], next: Change): Change[] {
  const [rest, last] = [earlier.slice(0, -1), earlier.at(-1)];
  // If the next began where the last did, the last had been undone.
  if (!last || isSame(last.before, next.before)) return [...rest, next];
  if (last.late || !isSame(last.after, next.before)) return [...earlier, next];
  const isVoid = isSame(last.before, next.after) && !isClosed(next.after);
  return isVoid ? rest : [...rest, { ...next, before: last.before }];
}

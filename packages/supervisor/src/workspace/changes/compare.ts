import { basename } from 'node:path';
import type { Session } from '../../session/store/store.ts';
import { CommitReader } from '../../system/git/commits.ts';
import { type GitProgram, gitProgramsOf } from '../../system/git/programs.ts';
import { refsOf } from '../../system/git/refs.ts';
import { entryStatOf } from '../../system/files.ts';
import { onDisk, spell } from '../../system/spelling.ts';
import { type Limits, repositoriesIn, type StoredBaseline } from '../snapshot/baseline.ts';
import { type Bounds, rootOf, withoutHome } from '../snapshot/bounds.ts';
import {
  type Entry,
  isClosed,
  isSame,
  isUntouched,
  lookUp,
  type Snapshot,
} from '../snapshot/entry.ts';
import { Pace } from '../snapshot/pace.ts';
import { ContentSaver, pendingFiles } from '../snapshot/save-contents.ts';
import { Store, writeSnapshot } from '../snapshot/store.ts';
import { reach, walk } from '../snapshot/walk.ts';
import type { Change, ChangeRecord } from './record.ts';
import { secretsAmong } from './secrets-among.ts';
import { repositoryChanges } from './repository-changes.ts';

export interface Circumstances {
  /** The paths that calls named. They are looked at, and saved, before all others. */
  written: Iterable<string>;
  /** Where Hermes turned out to live. */
  hermesHome?: string | undefined;
  git?: string | undefined;
  /** When the supervisor was last seen, if it died. */
  diedAt?: number | undefined;
  /** The secrets that the launch is known to hold. */
  secrets?: readonly string[];
  limits?: Limits;
}

export interface Comparison {
  record: ChangeRecord;
  gitPrograms: GitProgram[];
}

/** What differs from the baseline, whoever changed it. The new contents are saved too, for `--redo`. */
export async function compareWith(
  baseline: StoredBaseline,
  session: Session,
  { written, hermesHome, git, diedAt, secrets = [], limits = {} }: Circumstances,
): Promise<Comparison> {
  const bounds = hermesHome === undefined ? baseline : withoutHome(baseline, hermesHome);
  const store = new Store(session.stateDir, baseline.store);
  await store.admit(session);
  const pace = new Pace();
  const before = baseline.snapshot;
  const { snapshot: after, complete } = await walk(bounds, pace, limits.entries);
  const named = new Set([...written].map(spell));
  for (const path of [...named, ...before.keys()]) reach(after, path, bounds);

  for (const [path, entry] of pendingFiles(after)) {
    const known = before.get(path);
    if (known?.kind !== 'file' || !isUntouched(known, entry)) continue;
    if (!known.fresh || known.unsaved)
      Object.assign(entry, { hash: known.hash, unsaved: known.unsaved });
  }
  const saver = new ContentSaver(store, limits.bytes);
  await saver.saveAll(
    pendingFiles(after).filter(([path]) => named.has(path)),
    pace,
  );
  await saver.saveAll(pendingFiles(after), pace);
  try {
    writeSnapshot(after, store.index);
  } catch {
    // It only saves the next launch time, and a full disk must not keep this one from ending.
  }

  const changes = differences(before, after, bounds);
  if (diedAt !== undefined) {
    const until = Math.max(diedAt, baseline.watchedUntil);
    for (const change of changes) {
      const isFile = change.after !== null && change.after.kind !== 'folder';
      if (isFile && (entryStatOf(onDisk(change.path))?.ctimeMs ?? 0) > until) change.late = true;
    }
  }
  const repositories = repositoriesIn(after, bounds);
  const known = new Set(baseline.git_programs);
  const moved = repositoryChanges(
    baseline.repositories,
    refsOf(repositories),
    new CommitReader(git, session.folder),
  );
  return {
    record: {
      store: store.name,
      roots: bounds.roots,
      complete: baseline.complete && complete,
      changes,
      repositories: moved,
      secrets: secretsAmong(secrets, changes, moved, store),
    },
    gitPrograms: [...gitProgramsOf(repositories)].flatMap(([key, program]) =>
      known.has(key) ? [] : program,
    ),
  };
}

function differences(earlier: Snapshot, later: Snapshot, bounds: Bounds): Change[] {
  const changes: Change[] = [];
  for (const path of new Set([...earlier.keys(), ...later.keys()])) {
    const [before, after] = [lookUp(earlier, path), lookUp(later, path)];
    if (before === undefined || after === undefined) continue;
    if (isSame(before, after) && !havePackagesChanged(before, after)) continue;
    // The host keeps its own output there.
    if (basename(path) === '.ouroboros' && isClosed(after)) continue;
    if (rootOf(path, bounds) !== undefined) changes.push({ path, before, after });
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}

function havePackagesChanged(before: Entry | null, after: Entry | null): boolean {
  if (before?.kind !== 'folder' || after?.kind !== 'folder') return false;
  return before.mtime !== undefined && after.mtime !== undefined && before.mtime !== after.mtime;
}

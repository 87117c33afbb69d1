import { appendFileSync, mkdirSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { isSameMajor } from '@ouroboros-hermes/core/formats/version';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import type { Session } from '../../session/store/store.ts';
import { fileText } from '../../system/files.ts';
import { gitProgramsOf } from '../../system/git/programs.ts';
import { type RepositoryRefs, refsOf } from '../../system/git/refs.ts';
import { findRepositories, type Repository } from '../../system/git/repositories.ts';
import { onDisk, spell } from '../../system/spelling.ts';
import type { Bounds } from './bounds.ts';
import { type Entry, isSame, type Snapshot } from './entry.ts';
import { Pace } from './pace.ts';
import { readEntry } from './read-entry.ts';
import { ContentSaver, pendingFiles } from './save-contents.ts';
import { PRIVATE_FILE, readSnapshot, Store, writeSnapshot } from './store.ts';
import { reach, walk } from './walk.ts';

const BASELINE_VERSION = '1.0';
export const WATCH_MILLISECONDS = 250;

/** The workspace as a launch found it. It is on disk, in case the supervisor dies. */
export interface StoredBaseline extends Bounds {
  /** Counted from 1. */
  launch: number;
  store: string;
  complete: boolean;
  /** The keys of what git would run. */
  git_programs: string[];
  repositories: RepositoryRefs[];
  snapshot: Snapshot;
  /** Until when the supervisor may have lived. */
  watchedUntil: number;
}

export interface Limits {
  entries?: number;
  bytes?: number;
}

function filesOf(session: Session): Record<'facts' | 'snapshot' | 'additions', string> {
  const at = (name: string): string => join(session.path('baseline'), name);
  return {
    facts: at('facts.json'),
    snapshot: at('snapshot.json'),
    additions: at('additions.jsonl'),
  };
}

/** The snapshot that a running launch stands on. */
export class Baseline {
  private constructor(
    private readonly session: Session,
    private readonly bounds: Bounds,
    private readonly store: Store,
    private readonly snapshot: Snapshot,
    private readonly saver: ContentSaver,
  ) {}

  static async take(
    session: Session,
    launch: number,
    bounds: Bounds,
    pace = new Pace(),
    limits: Limits = {},
  ): Promise<Baseline> {
    const store = Store.of(session.stateDir, bounds.roots[0] ?? '');
    await store.admit(session);
    const { snapshot, complete } = await walk(bounds, pace, limits.entries);
    const saver = new ContentSaver(store, limits.bytes);
    await saver.saveAll(pendingFiles(snapshot), pace, readSnapshot(store.index));
    await pace.pause();

    const repositories = repositoriesIn(snapshot, bounds);
    const facts = {
      schema_version: BASELINE_VERSION,
      launch,
      ...bounds,
      store: store.name,
      complete,
      git_programs: [...gitProgramsOf(repositories).keys()],
      repositories: refsOf(repositories),
    };
    const files = filesOf(session);
    rmSync(session.path('baseline'), { recursive: true, force: true });
    mkdirSync(session.path('baseline'), { mode: 0o700 });
    writeSnapshot(snapshot, files.snapshot, store.index);
    writeFileAtomic(files.facts, JSON.stringify(facts), PRIVATE_FILE);
    // What calls name has an allowance of its own, so that it is saved in a full workspace too.
    return new Baseline(session, bounds, store, snapshot, new ContentSaver(store, limits.bytes));
  }

  /** Saves what a call is about to write, where the snapshot has left it out. */
  include(paths: readonly string[]): void {
    const added = paths.map(spell).flatMap((path): [string, Entry | null][] => {
      const known = this.snapshot.get(path);
      const isDue =
        known?.kind === 'file' &&
        known.unsaved === 'no_room' &&
        isSame(known, readEntry(onDisk(path)) ?? null);
      if (!isDue) return reach(this.snapshot, path, this.bounds);
      delete known.unsaved;
      return [[path, known]];
    });
    if (added.length === 0) return;
    for (const [path, entry] of pendingFiles(new Map(added))) this.saver.save(path, entry);
    appendFileSync(filesOf(this.session).additions, `\n${JSON.stringify(added)}`, { mode: 0o600 });
  }

  /** Whether `undo` could bring back this file. Never a folder, which may come to hold anything. */
  holds(path: string): boolean {
    const [saved, now] = [this.snapshot.get(spell(path)), readEntry(path)];
    if (saved?.kind !== 'file' || now?.kind !== 'file' || now.unsaved) return false;
    return saved.hash !== undefined && this.store.has(saved.hash, saved.size);
  }

  /** Should the supervisor die, this tells the launch's changes from those that came after. */
  markWatched(): void {
    try {
      utimesSync(filesOf(this.session).facts, new Date(), new Date());
    } catch {
      // An older mark only makes `undo` keep more.
    }
  }
}

/** One that is damaged, or of another major version, counts as absent. */
export function readBaseline(session: Session, launch: number): StoredBaseline | undefined {
  const files = filesOf(session);
  try {
    const facts = JSON.parse(readFileSync(files.facts, 'utf8')) as StoredBaseline & {
      schema_version: string;
    };
    const snapshot = readSnapshot(files.snapshot);
    if (
      !snapshot ||
      !isSameMajor(facts.schema_version, BASELINE_VERSION) ||
      facts.launch !== launch
    )
      return undefined;
    for (const [path, entry] of fileText(files.additions).split('\n').flatMap(additionsIn))
      snapshot.set(path, entry);
    return { ...facts, snapshot, watchedUntil: statSync(files.facts).mtimeMs + WATCH_MILLISECONDS };
  } catch {
    return undefined;
  }
}

/** The folders of a launch that can write and is not wound up yet. */
export function rootsInUse(session: Session): string[] {
  try {
    return [...(JSON.parse(readFileSync(filesOf(session).facts, 'utf8')) as Bounds).roots];
  } catch {
    return [];
  }
}

/** Only folders that the walk saw a sign of git in are looked into again. */
export function repositoriesIn(snapshot: Snapshot, { roots }: Bounds): Repository[] {
  const tops: string[] = [];
  for (const path of snapshot.keys()) {
    if (/^\/(?:\.git|head)$/i.test(path.slice(-5))) tops.push(path.slice(0, -5) || '/');
  }
  const named = (paths: string[]): string[] => paths.map((path) => onDisk(path).toString());
  return findRepositories(named(roots), named(tops));
}

/** A line that was torn belongs to a call that was never allowed. */
function additionsIn(line: string): [string, Entry | null][] {
  try {
    return JSON.parse(line) as [string, Entry | null][];
  } catch {
    return [];
  }
}

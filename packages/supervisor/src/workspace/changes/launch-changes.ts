import { homedir } from 'node:os';
import { findProgram } from '@ouroboros-hermes/core/host/find-program';
import type { ChangedFile, Events } from '../../session/log/events.ts';
import type { Launch, SessionState } from '../../session/state.ts';
import type { Session } from '../../session/store/store.ts';
import { isInside, realPath } from '../../system/real-path.ts';
import { spell } from '../../system/spelling.ts';
import { readBaseline } from '../snapshot/baseline.ts';
import { compareWith, type Comparison } from './compare.ts';
import type { Knowledge } from './knowledge.ts';
import { type Change, writeRecord } from './record.ts';

/** The log names this many. The launch's own record has them all. */
const MOST_LISTED = 5000;

/** What the newest launch has changed so far. Undefined if it took no snapshot. */
export async function compareLaunch(
  session: Session,
  { launches }: SessionState,
  { masker, ambient }: Knowledge,
  diedAt?: number,
): Promise<Comparison | undefined> {
  const launch = launches.at(-1);
  const baseline = readBaseline(session, launches.length);
  if (!launch || !baseline) return undefined;
  const git = findProgram('git', {
    env: { PATH: trustedPath(ambient.PATH ?? '', launch) },
    userHome: homedir(),
  });
  return compareWith(baseline, session, {
    written: launch.writes,
    hermesHome: launch.latest.hermes_identified?.home,
    git: git !== undefined && !isPlantable(git, launch) ? git : undefined,
    diedAt,
    secrets: masker.keptFromModel(),
  });
}

/** Keeps what the newest launch changed, and gives the log's account of it. */
export async function recordChanges(
  session: Session,
  state: SessionState,
  known: Knowledge,
): Promise<Events['workspace_changed'] | undefined> {
  const launch = state.launches.at(-1);
  const hasDied = launch?.start.supervisor.pid !== process.pid;
  const compared = await compareLaunch(
    session,
    state,
    known,
    hasDied ? Date.parse(state.last?.at ?? '') : undefined,
  );
  if (!launch || !compared) return undefined;
  const { record, gitPrograms } = compared;
  writeRecord(session, state.launches.length, record);

  const named = new Set([...launch.writes].map(spell));
  const files = record.changes.flatMap((change) => changedFile(change) ?? []);
  const ranked = files.toSorted((a, b) => Number(named.has(b.path)) - Number(named.has(a.path)));
  const unlisted = new Set(ranked.slice(Math.max(MOST_LISTED, named.size)));
  const commits = record.repositories.flatMap((each) => each.commits ?? []).length;
  return known.masker.deep({
    files: files.filter((file) => !unlisted.has(file)),
    complete: record.complete && unlisted.size === 0,
    saved: true,
    ...(unlisted.size > 0 && { unlisted: countChanges([...unlisted]) }),
    ...(commits > 0 && { commits }),
    ...(gitPrograms.length > 0 && { git_programs: gitPrograms.slice(0, MOST_LISTED) }),
  });
}

/** A change as a list of files tells it, in which a folder is nothing. */
export function changedFile({ path, before, after }: Change): ChangedFile | undefined {
  const [was, is] = [before, after].map((entry) => entry !== null && entry.kind !== 'folder');
  if (!was && !is) return undefined;
  const sha256 = after?.kind === 'file' ? (after.hash ?? null) : null;
  return { path, change: was && is ? 'modified' : is ? 'added' : 'deleted', sha256 };
}

function countChanges(files: readonly ChangedFile[]): Record<ChangedFile['change'], number> {
  const counts = { added: 0, modified: 0, deleted: 0 };
  for (const { change } of files) counts[change]++;
  return counts;
}

function trustedPath(path: string, launch: Launch): string {
  return path
    .split(':')
    .filter((folder) => !isPlantable(folder, launch))
    .join(':');
}

/** We run git outside the sandbox, so it must not be one that the agent could have written. */
function isPlantable(path: string, { start: { settings } }: Launch): boolean {
  return [settings.cwd, ...settings.add_dirs].some(
    (root) => isInside(path, root) || isInside(realPath(path), realPath(root)),
  );
}

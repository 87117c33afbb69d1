import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { isSameMajor } from '@ouroboros-hermes/core/formats/version';
import { isInside, realPath } from '../system/real-path.ts';
import type { ChangedFile, Events } from './log/events.ts';
import type { Settings } from '../terms/settings.ts';
import type { Session } from './store/store.ts';
import { type GitProgram, gitProgramsIn } from '../system/git/programs.ts';
import { listFiles, stampOf } from '../system/listing.ts';
import { onDisk, spell } from '../system/spelling.ts';

const BASELINE_VERSION = '1.0';
const MOST_CHANGES = 5000;

type Workspace = Pick<Settings, 'cwd' | 'add_dirs'>;

interface Baseline {
  schema_version: string;
  taken: number;
  stamps: [path: string, stamp: string][];
  complete: boolean;
  /** The keys of what git would run. Not known, in a baseline that lacks them. */
  git_programs?: string[];
}

/** Kept on disk, so that the changes can be told even after the supervisor has died. */
export async function saveBaseline(session: Session, workspace: Workspace): Promise<void> {
  const taken = Date.now();
  const { stamps, complete } = await listFiles(rootsOf(workspace), resolved(session.stateDir));
  const baseline: Baseline = {
    schema_version: BASELINE_VERSION,
    taken,
    stamps: [...stamps],
    complete,
    git_programs: [...gitProgramsIn(realRootsOf(workspace)).keys()],
  };
  writeFileSync(session.path('baseline'), JSON.stringify(baseline));
}

/**
 * What differs from the baseline, whoever changed it. `written` are the paths that tool calls
 * named, which count even in folders that the listing skips.
 */
export async function changesSinceBaseline(
  session: Session,
  workspace: Workspace,
  written: Iterable<string>,
  hermesHome?: string,
): Promise<Events['workspace_changed'] | undefined> {
  const baseline = readBaseline(session);
  if (!baseline) return undefined;
  const roots = rootsOf(workspace);
  const before = new Map(baseline.stamps);
  const after = await listFiles(roots, resolved(session.stateDir));
  const named = [...written]
    .map(spell)
    .filter((path) => roots.some((root) => isInside(path, root)));

  // A workspace that surrounds the Hermes home does not include it, nor what Hermes keeps there.
  const home = hermesHome && resolved(hermesHome);
  const isOfHermes = (path: string): boolean =>
    !!home &&
    isInside(path, home) &&
    !roots.some((root) => root !== home && isInside(root, home) && isInside(path, root));
  const changeOf = (path: string): ChangedFile['change'] | undefined => {
    const stamp = after.stamps.get(path) ?? stampOf(path);
    if (stamp === before.get(path)) return undefined;
    if (stamp === undefined) return 'deleted';
    if (before.has(path)) return 'modified';
    if (baseline.complete && after.stamps.has(path)) return 'added';
    return Number.parseFloat(stamp) >= baseline.taken ? 'modified' : undefined;
  };
  const listed = [...before.keys(), ...after.stamps.keys()].filter((path) => !isOfHermes(path));
  const changes = [...new Set([...listed, ...named])].sort().flatMap((path) => {
    const change = changeOf(path);
    return change ? [{ path, change }] : [];
  });
  const files: ChangedFile[] = [];
  for (const each of changes.slice(0, MOST_CHANGES)) {
    files.push({ ...each, sha256: await hashOf(onDisk(each.path)) });
  }
  const git_programs = newGitPrograms(baseline, workspace);
  return {
    files,
    ...(git_programs.length > 0 && { git_programs }),
    complete: baseline.complete && after.complete && files.length === changes.length,
  };
}

function newGitPrograms({ git_programs: known }: Baseline, workspace: Workspace): GitProgram[] {
  if (!Array.isArray(known)) return [];
  return [...gitProgramsIn(realRootsOf(workspace))]
    .flatMap(([key, program]) => (known.includes(key) ? [] : program))
    .slice(0, MOST_CHANGES);
}

function realRootsOf({ cwd, add_dirs }: Workspace): string[] {
  return [cwd, ...add_dirs].map(realPath);
}

function rootsOf(workspace: Workspace): string[] {
  return realRootsOf(workspace).map(spell);
}

function resolved(path: string): string {
  return spell(realPath(path));
}

function readBaseline(session: Session): Baseline | undefined {
  try {
    const baseline = JSON.parse(readFileSync(session.path('baseline'), 'utf8')) as Baseline;
    const isSound =
      isSameMajor(baseline.schema_version, BASELINE_VERSION) &&
      baseline.stamps.every(Array.isArray);
    return isSound ? baseline : undefined;
  } catch {
    return undefined;
  }
}

async function hashOf(path: string | Buffer): Promise<string | null> {
  try {
    if (!lstatSync(path).isFile()) return null;
    const hash = createHash('sha256');
    for await (const chunk of createReadStream(path)) hash.update(chunk as Buffer);
    return hash.digest('hex');
  } catch {
    return null;
  }
}

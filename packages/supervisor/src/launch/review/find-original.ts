import { basename, dirname, join } from 'node:path';
import type { Handoff } from '@ouroboros-hermes/core';
import type { Automation } from '@ouroboros-hermes/hermes-parse';
import { fieldHashes } from '../../schedule/original.ts';
import type { CopiedFile, HeldReview, Original } from '../../terms/review.ts';

/** Where the import read a job and its files. `others` are the rest of its store. */
export function findOriginal(
  { source, files_read }: Handoff,
  { files }: HeldReview,
  profile: string,
  job: Automation,
  others: readonly Automation[],
): Original {
  const namesakes = ({ path, sha256 }: CopiedFile): string[] =>
    source.files
      .filter(
        (file) =>
          file.sha256 === sha256 && (path === STORE || basename(file.path) === basename(path)),
      )
      .map((file) => file.path);
  // Profiles that were cloned hold the same bytes.
  const placeOf = (file: CopiedFile): string | undefined => {
    const places = namesakes(file);
    const expected = [`profiles/${profile}/${file.path}`, file.path];
    return expected.find((path) => places.includes(path)) ?? places[0];
  };
  const store = files.filter(({ path }) => path === STORE).map(placeOf)[0] ?? STORE;
  const folders = [source.path, dirname(source.path), dirname(dirname(source.path))];
  const root = folders.find((folder) => files_read.includes(join(folder, store))) ?? source.path;

  // The copy holds every job's scripts and bundles. Those that no job names are helpers, maybe of this one.
  const own = new Set(namedFiles(job, files));
  const foreign = new Set(others.flatMap((other) => namedFiles(other, files)));
  const isUsed = (file: CopiedFile): boolean =>
    own.has(file) ||
    file.path.startsWith('skills/') ||
    (file.path.startsWith('scripts/') && Boolean(job.script ?? job.monitor) && !foreign.has(file));
  return {
    source: source.path,
    store: join(root, store),
    id: job.id,
    fields: fieldHashes(job.record),
    files: files.filter(isUsed).flatMap((file) => {
      const place = placeOf(file);
      return place === undefined ? [] : { path: join(root, place), sha256: file.sha256 };
    }),
  };
}

export const STORE = 'cron/jobs.json';

function namedFiles(
  { script, monitor, skills }: Automation,
  files: readonly CopiedFile[],
): CopiedFile[] {
  const scripts = [script, monitor?.kind === 'script' ? monitor.source : undefined];
  return [
    ...scripts.flatMap((name) => (name && copiedScript(name, files)) || []),
    ...files.filter(({ path }) =>
      skills.includes(/^skill-bundles\/(.+)\.ya?ml$/.exec(path)?.[1] ?? ''),
    ),
  ];
}

/** A job names a script from within `scripts/`, or by a whole path that leads there. */
export function copiedScript(name: string, files: readonly CopiedFile[]): CopiedFile | undefined {
  const named = join('/scripts', name);
  return files
    .filter(({ path }) => path.startsWith('scripts/') && named.endsWith(`/${path}`))
    .sort((a, b) => b.path.length - a.path.length)[0];
}

import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import type { Automation } from '@ouroboros-hermes/hermes-parse';
import type { ScheduleFolder } from '../../schedule/folder.ts';
import type { ScheduleTerms } from '../../schedule/formats.ts';
import { fieldHashes } from '../../schedule/original.ts';
import type { HeldReview } from '../../terms/review.ts';
import { STORE } from '../review/find-original.ts';
import { ensureCopy } from '../review/private-copy.ts';
import { readReview } from '../review/read-review.ts';
import { storedJob } from '../review/stored-job.ts';

/**
 * Copies the reviewed files to the schedule, and returns the review of that copy. Its store holds
 * this job alone, since another's prompt may hold a secret.
 */
export function makeOwnCopy(
  folder: ScheduleFolder,
  review: HeldReview,
  job: Automation,
): HeldReview {
  const store = JSON.stringify({ jobs: [{ ...job.record, id: job.id }] });
  const files = review.files.map((file) =>
    file.path === STORE ? { ...file, sha256: sha256(store) } : file,
  );
  // Each review has a folder of its own, so that the old one is whole until the terms change.
  const copy = join(folder.path('copies'), sha256(JSON.stringify(files)).slice(0, 12));
  mkdirSync(dirname(join(copy, STORE)), { recursive: true, mode: 0o700 });
  writeFileAtomic(join(copy, STORE), store, { mode: 0o600 });
  ensureCopy(copy, { ...review, files });
  const copied = files.map((file) => ({ ...file, from: file.path }));
  return { ...review, drift: undefined, handoff: copy, files: copied };
}

/** Whether adding the job from its handoff again would schedule just what was reviewed. */
export function isAsInHandoff({ handoff, original, settings }: ScheduleTerms): boolean {
  const essence = ({ scopes, secrets, files }: HeldReview) => ({
    scopes,
    secrets,
    files: files.filter(({ path }) => path !== STORE).map((file) => [file.path, file.sha256]),
  });
  try {
    const { review, origin } = readReview(handoff, original.id);
    return (
      origin?.handoff.source.path === original.source &&
      isDeepStrictEqual(essence(review), settings.review && essence(settings.review)) &&
      isDeepStrictEqual(fieldHashes(storedJob(origin.home, original.id).record), original.fields)
    );
  } catch {
    // It is gone, damaged, or no longer holds the job.
    return false;
  }
}

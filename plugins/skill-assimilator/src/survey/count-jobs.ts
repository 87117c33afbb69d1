import { storedJobs } from '@ouroboros-hermes/hermes-parse/automations/jobs/skills-in-jobs';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import type { Selection } from './select.ts';

/** The cron jobs of a whole home, paused or not. They are another plugin's to inspect. */
export function countJobs({ scan, isNarrowed }: Selection): number {
  if (isNarrowed || scan.kind !== 'home') return 0;
  const reader = new GuardedReader(scan.root, scan.source);
  return scan.indexes
    .flatMap(({ library }) => library.home?.profile ?? [])
    .reduce((total, profile) => total + storedJobs(reader, scan, profile).length, 0);
}

import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { Profile } from '../../home/hermes-home.ts';
import { resolveSkill } from '../../skills/resolve-skill.ts';
import type { SkillScan } from '../../skills/scan-skills.ts';
import { isSet, optionalText, textOf, textsOf } from '../../syntax/json/json-values.ts';
import { addressMask } from '../delivery/mask-addresses.ts';
import { UnreadableStoreError } from '../json-store.ts';
import { readJobStore, type StoredJob } from './job-store.ts';

/** The masked names of a profile's cron jobs that are not paused, by the id of each skill that they load. */
export function jobsBySkill(
  reader: GuardedReader,
  scan: SkillScan,
  profile: Profile,
): Map<string, string[]> {
  const jobs = new Map<string, string[]>();
  const mask = addressMask([]);
  const resolved = new Map<string, string[]>();
  for (const { record, key } of storedJobs(reader, scan, profile)) {
    const isPaused =
      ('enabled' in record && !isSet(record['enabled'])) || record['state'] === 'paused';
    if (isPaused || isSet(record['no_agent'])) continue;
    const workdir = optionalText(record['workdir']);
    const ids = textsOf(record['skills'] ?? record['skill']).flatMap((reference) => {
      const place = `${reference}\0${workdir}`;
      const found = resolved.get(place) ?? skillIds(scan, reference, profile.name, workdir);
      resolved.set(place, found);
      return found;
    });
    for (const id of new Set(ids)) {
      if (!jobs.has(id)) jobs.set(id, []);
      jobs.get(id)?.push(mask(optionalText(record['name']) ?? textOf(record['id'] ?? key)));
    }
  }
  return jobs;
}

function skillIds(scan: SkillScan, reference: string, profile: string, workdir?: string): string[] {
  const resolution = resolveSkill(scan, reference, profile, workdir);
  if (resolution.status === 'found') return [resolution.skill.id];
  const bundle = scan.bundles.find((each) => each.profile === profile && each.name === reference);
  return bundle?.members.flatMap(({ skillId }) => skillId ?? []) ?? [];
}

/** A store that cannot be read is for `inspectAutomations` to explain. */
export function storedJobs(
  reader: GuardedReader,
  scan: SkillScan,
  { folder }: Profile,
): StoredJob[] {
  try {
    return readJobStore(reader, join(folder, 'cron', 'jobs.json'), scan.release)?.jobs ?? [];
  } catch (error) {
    if (error instanceof UnreadableStoreError) return [];
    throw error;
  }
}

import type { Skill, SkillScan } from '@ouroboros-hermes/hermes-parse';
import { jobsBySkill } from '@ouroboros-hermes/hermes-parse/automations/jobs/skills-in-jobs';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import { readSetVariables } from '@ouroboros-hermes/hermes-parse/home/set-variables';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import {
  cameFrom,
  readSkillRecords,
} from '@ouroboros-hermes/hermes-parse/skills/provenance/came-from';
import type { SkillEntry } from '../map/schema.ts';

/** What a skill's own files cannot tell. */
export interface HomeFacts {
  ofSkill(
    skill: Skill,
    files: FolderFiles,
  ): Required<Pick<SkillEntry, 'came_from' | 'used_by_jobs'>>;
  /** Those of its secrets that the profile's `.env` sets. */
  secretsSet(entry: { profile: string | null; secrets: readonly string[] }): string[];
  /** Absolute. */
  filesRead: string[];
}

export function readHomeFacts(scan: SkillScan): HomeFacts {
  // What is wrong with these files is no part of the map, so this reader's diagnostics are dropped.
  const reader = new GuardedReader(scan.root, scan.source);
  const profiles = new Map(
    scan.indexes
      .flatMap(({ library }) => library.home?.profile ?? [])
      .map((profile) => [
        profile.name,
        {
          records: readSkillRecords(reader, profile.folder),
          jobs: jobsBySkill(reader, scan, profile),
          variables: readSetVariables(scan.source, profile.folder),
        },
      ]),
  );
  return {
    ofSkill(skill, files) {
      const profile = profiles.get(skill.profile ?? '');
      return {
        came_from: cameFrom(skill, files, profile?.records),
        used_by_jobs: profile?.jobs.get(skill.id) ?? [],
      };
    },
    secretsSet: ({ profile, secrets }) =>
      secrets.filter((name) => profiles.get(profile ?? '')?.variables?.names.has(name)),
    filesRead: [
      ...reader.filesRead,
      ...[...profiles.values()].flatMap(({ variables }) => variables?.file ?? []),
    ],
  };
}

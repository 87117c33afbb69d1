import { basename, dirname, join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { type HermesConfig, readHermesConfig } from '../../home/config.ts';
import type { Environment, Profile } from '../../home/hermes-home.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { HOME_STATE_FOLDERS } from '../../home/folder-names.ts';
import { type FoundSkills, SkillFinder, type SkillRoot, type SkipFolder } from './skill-finder.ts';
import { skillFolders } from './skill-folders.ts';

export type SearchedRoot = SkillRoot & FoundSkills;

/** The skills that share one set of names: a profile's, or all those of a tree that is no home. */
export interface Library {
  release: HermesRelease;
  home?: { profile: Profile; config: HermesConfig };
  roots: SearchedRoot[];
}

export interface Surroundings {
  env: Environment;
  userHome: string;
  workdir?: string;
  skipFolder: SkipFolder | undefined;
  release: HermesRelease;
}

const NOT_A_SKILL = /^(?:description|readme|license|changelog|contributing|agents|skill)\.md$/i;

export function searchRoots(finder: SkillFinder, roots: SkillRoot[]): SearchedRoot[] {
  return roots.map((root) => ({ ...root, ...finder.find(root) }));
}

export function searchProfile(
  reader: GuardedReader,
  profile: Profile,
  surroundings: Surroundings,
): Library {
  const config = readHermesConfig(reader, profile.folder, surroundings.release);
  const finder = new SkillFinder(reader, surroundings.skipFolder);
  const roots = searchRoots(finder, [
    ...skillFolders(reader, config, surroundings),
    { folder: join(profile.folder, 'plugins'), origin: 'loose' },
  ]);
  for (const root of roots) if (root.origin !== 'loose') reportFlatSkills(reader, root);

  for (const name of HOME_STATE_FOLDERS) finder.exclude(join(profile.folder, name));
  for (const file of finder.find({ folder: profile.folder, origin: 'loose' }).skillFiles) {
    reader.report(file, {
      code: 'skill_outside_roots',
      severity: 'warning',
      message:
        'It is outside every folder that skills load from, so neither Hermes nor this report lists it. Inspect its folder to see it.',
    });
  }
  return { release: surroundings.release, home: { profile, config }, roots };
}

function reportFlatSkills(reader: GuardedReader, root: SearchedRoot): void {
  for (const { file } of root.markdownFiles) {
    if (dirname(file) !== root.folder || NOT_A_SKILL.test(basename(file))) continue;
    reader.report(file, {
      code: 'flat_skill_file',
      severity: 'info',
      message: 'Hermes does not list this file, but loads it as a skill when asked for its name.',
    });
  }
}

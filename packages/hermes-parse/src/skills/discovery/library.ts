import { basename, dirname, join, resolve } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { type HermesConfig, readHermesConfig } from '../../home/config.ts';
import type { Environment, Profile } from '../../home/hermes-home.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { HOME_STATE_FOLDERS } from '../../home/folder-names.ts';
import { type FoundSkills, SkillFinder, type SkillRoot, type SkipFolder } from './skill-finder.ts';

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
  const config = readHermesConfig(reader, profile.folder);
  const finder = new SkillFinder(reader, surroundings.skipFolder);
  const roots = searchRoots(finder, [
    { folder: join(profile.folder, 'skills'), origin: 'home' },
    ...externalRoots(reader, config, surroundings),
    { folder: join(profile.folder, 'plugins'), origin: 'loose' },
  ]);
  for (const root of roots) if (root.origin !== 'loose') reportFlatSkills(reader, root);

  for (const name of HOME_STATE_FOLDERS) finder.exclude(join(profile.folder, name));
  for (const file of finder.find({ folder: profile.folder, origin: 'loose' }).skillFiles) {
    reader.report(file, {
      code: 'skill_outside_roots',
      severity: 'warning',
      message:
        'It is outside skills/ and skills.external_dirs, so neither Hermes nor this report lists it. Inspect its folder to see it.',
    });
  }
  return { release: surroundings.release, home: { profile, config }, roots };
}

function externalRoots(
  reader: GuardedReader,
  config: HermesConfig,
  surroundings: Surroundings,
): SkillRoot[] {
  return config.skills.externalFolders.flatMap(({ path, line }, index): SkillRoot[] => {
    const folder = resolve(dirname(config.file), expand(path, surroundings));
    if (reader.isFolder(folder)) return [{ folder, origin: 'external' }];
    reader.report(config.file, {
      code: 'external_folder_missing',
      severity: 'warning',
      line,
      message: `Entry ${index + 1} of skills.external_dirs is not a folder here, so Hermes skips it.`,
    });
    return [];
  });
}

/** Python's `expandvars`, which leaves an unset variable as it stands, then `expanduser`. */
function expand(path: string, { env, userHome }: Surroundings): string {
  return path
    .replace(/\$(?:\w+|\{\w+\})/g, (variable) => {
      const name = variable.replace(/[${}]/g, '');
      return (Object.hasOwn(env, name) ? env[name] : undefined) ?? variable;
    })
    .replace(/^~(?=$|[/\\])/, () => userHome);
}

function reportFlatSkills(reader: GuardedReader, root: SearchedRoot): void {
  for (const file of root.markdownFiles) {
    if (dirname(file) !== root.folder || NOT_A_SKILL.test(basename(file))) continue;
    reader.report(file, {
      code: 'flat_skill_file',
      severity: 'info',
      message: 'Hermes does not list this file, but loads it as a skill when asked for its name.',
    });
  }
}

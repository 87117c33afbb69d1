import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { Diagnostic } from '../diagnostic.ts';
import { diskSource } from '../files/disk-source.ts';
import type { FileSource } from '../files/file-source.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { type ChosenRelease, chooseRelease, homeAround } from '../home/choose-release.ts';
import { defaultHermesHome, type Environment, listProfiles } from '../home/hermes-home.ts';
import { type Bundle, readBundles } from './bundles.ts';
import { readHubLock } from './discovery/hub-lock.ts';
import {
  type Library,
  searchProfile,
  searchRoots,
  type Surroundings,
} from './discovery/library.ts';
import { SkillFinder, type SkillRoot, type SkipFolder } from './discovery/skill-finder.ts';
import { classifyFolder } from './discovery/tree-kind.ts';
import { assignIds, type Collision, findCollisions, settleListing } from './names.ts';
import { readSkill, type NamedSkill, type SkillPlace } from './read-skill.ts';
import type { Remember } from './read-skill-text.ts';
import { type Skill, SKILL_FILE } from './skill.ts';
import { SkillIndex } from './skill-index.ts';
import { settleSlashCommands, type SlashCommand } from './slash-commands.ts';

export interface ScanOptions {
  source?: FileSource;
  /** Expands `skills.external_dirs`. The default is this process's. */
  env?: Environment;
  userHome?: string;
  /** Where a relative `HERMES_HOME` starts. The default is this process's folder. */
  workdir?: string;
  /** The release of Hermes to follow, such as `0.19.0`. The default is the one that the home shows. */
  hermesVersion?: string;
  /** The system that Hermes is taken to run on. The default is this one. */
  platform?: NodeJS.Platform;
  /** Keeps the search out of a folder. It is never asked about a skill's folder, or one inside it. */
  skipFolder?: SkipFolder;
  onProgress?: (done: number, total: number) => void;
  /** @internal Spares the parsing of a `SKILL.md` that was read before. */
  remember?: Remember | undefined;
}

export type ScanKind =
  /** A checkout of Hermes. */
  | 'repository'
  | 'home'
  /** Any other folder of skills or plugins. */
  | 'folder'
  /** A skill's folder or its `SKILL.md`. */
  | 'skill'
  /** It exists, but holds nothing of Hermes, or could not be read: see the diagnostics. */
  | 'unrecognised'
  | 'missing';

export interface SkillScan {
  /** The scanned folder, absolute. For a file, the folder that holds it. */
  root: string;
  kind: ScanKind;
  release: ChosenRelease;
  /** By profile, then in Hermes's order. */
  skills: Skill[];
  bundles: Bundle[];
  slashCommands: SlashCommand[];
  collisions: Collision[];
  /** @internal Absolute. */
  pluginMarks: string[];
  /** @internal Where false, `scanSurfaces` finds nothing. */
  mayHoldSurfaces: boolean;
  diagnostics: Diagnostic[];
  /** Absolute. */
  filesRead: string[];
  /** @internal What `~` stands for. */
  userHome: string;
  /** @internal For `resolveSkill`. */
  source: FileSource;
  /** @internal For `resolveSkill`: one for each profile. */
  indexes: SkillIndex[];
}

/** Finds the skills at a path and reads each `SKILL.md`. `loadSkillFiles` reads the rest of one. */
export function scanSkills(path: string, options: ScanOptions = {}): SkillScan {
  const { source = diskSource, platform = process.platform, onProgress, remember } = options;
  const { env = process.env, userHome = homedir(), workdir, skipFolder } = options;
  const target = resolve(path);
  const isFile =
    (new GuardedReader(target, source).stat(target)?.kind ?? 'directory') !== 'directory';
  const reader = new GuardedReader(isFile ? dirname(target) : target, source);
  const kind = kindOf(reader, target, defaultHermesHome({ env, userHome, workdir }));
  const isInstallation = kind === 'home' || kind === 'repository';
  const release = chooseRelease(
    reader,
    isInstallation ? target : homeAround(reader, reader.root),
    options.hermesVersion,
  );
  const libraries = search(reader, kind, { env, userHome, workdir, skipFolder, release }, isFile);

  const total = libraries.flatMap(({ roots }) => roots.flatMap((root) => root.skillFiles)).length;
  let done = 0;
  const indexes = libraries.map((library) => {
    const entries = readLibrary(reader, library, { platform, remember }, () =>
      onProgress?.(++done, total),
    );
    const index = new SkillIndex(library, entries, platform);
    assignIds(index);
    settleListing(reader, index);
    return index;
  });
  const collisions = indexes.flatMap((index) => findCollisions(reader, index));
  const bundles = indexes.map((index) => readBundles(reader, index));
  const slashCommands = indexes.flatMap((index, position) =>
    settleSlashCommands(reader, index, bundles[position] ?? []),
  );
  const pluginMarks = libraries.flatMap(({ roots }) => roots.flatMap((root) => root.pluginMarks));
  const shipsSurfaces =
    kind === 'repository' &&
    ['plugins', 'optional-mcps'].some((name) => reader.stat(join(reader.root, name)));
  const isForeign =
    kind === 'folder' && total + pluginMarks.length === 0 && !holdsSkillsFolder(reader);
  return {
    root: reader.root,
    kind: isForeign ? 'unrecognised' : kind,
    release,
    skills: indexes.flatMap(({ entries }) => entries.map(({ skill }) => skill)),
    bundles: bundles.flat(),
    slashCommands,
    collisions,
    pluginMarks,
    mayHoldSurfaces: kind === 'home' || pluginMarks.length > 0 || shipsSurfaces,
    diagnostics: reader.diagnostics,
    filesRead: reader.filesRead,
    userHome,
    source,
    indexes,
  };
}

function kindOf(reader: GuardedReader, target: string, usualHome: string): ScanKind {
  if (!reader.stat(target)) return reader.diagnostics.length > 0 ? 'unrecognised' : 'missing';
  if (target === reader.root) return classifyFolder(reader, usualHome);
  return basename(target) === SKILL_FILE ? 'skill' : 'unrecognised';
}

function search(
  reader: GuardedReader,
  kind: ScanKind,
  surroundings: Surroundings,
  isFile: boolean,
): Library[] {
  const { root } = reader;
  const { release } = surroundings;
  const whole: SkillRoot = { folder: root, origin: 'loose' };
  if (kind === 'missing' || kind === 'unrecognised') return [];
  if (isFile) {
    const found = { skillFiles: [join(root, SKILL_FILE)], markdownFiles: [], pluginMarks: [] };
    return [{ release, roots: [{ ...whole, ...found }] }];
  }
  if (kind === 'home')
    return listProfiles(reader, root).map((each) => searchProfile(reader, each, surroundings));
  const shipped: SkillRoot[] = [
    { folder: join(root, 'skills'), origin: 'bundled' },
    { folder: join(root, 'optional-skills'), origin: 'optional' },
  ];
  const finder = new SkillFinder(reader, surroundings.skipFolder);
  const roots = searchRoots(finder, kind === 'repository' ? [...shipped, whole] : [whole]);
  return [{ release, roots }];
}

function readLibrary(
  reader: GuardedReader,
  { roots, home, release }: Library,
  reading: Pick<SkillPlace, 'platform' | 'remember'>,
  onRead: () => void,
): NamedSkill[] {
  return roots.flatMap((root) => {
    const hub = readHubLock(reader, root.folder);
    return root.skillFiles.flatMap((file) => {
      const entry = readSkill(reader, {
        file,
        root,
        home,
        release,
        ...reading,
        hub: hub.get(dirname(file)),
      });
      onRead();
      return entry ?? [];
    });
  });
}

function holdsSkillsFolder(reader: GuardedReader): boolean {
  return reader.isFolder(join(reader.root, 'skills'));
}

import { basename, dirname } from 'node:path';
import { decodeText } from '../files/decode-text.ts';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { isWithin, passesThrough, relativeTo, withSlashes } from '../files/paths.ts';
import { LIMITS, ourLimit } from '../limits.ts';
import { EXCLUDED_FOLDERS } from '../home/folder-names.ts';
import type { HermesRelease } from '../home/releases.ts';
import type { HubRecord } from './discovery/hub-lock.ts';
import type { Library } from './discovery/library.ts';
import type { SkillRoot } from './discovery/skill-finder.ts';
import { splitAsMeant } from './frontmatter/split.ts';
import type { Misreading } from './hermes/misreadings.ts';
import { isDisabled } from './hermes/gates.ts';
import type { Claimant } from './precedence.ts';
import { readSkillText, type Remember, type SkillText } from './read-skill-text.ts';
import { sha256 } from '../files/sha256.ts';
import { type Skill, SKILL_FILE } from './skill.ts';

export interface SkillPlace {
  file: string;
  root: SkillRoot;
  home: Library['home'];
  release: HermesRelease;
  platform: NodeJS.Platform;
  hub?: HubRecord | undefined;
  remember?: Remember | undefined;
}

/** A skill, with what a lookup by name compares. */
export interface NamedSkill extends Claimant {
  skill: Skill;
  /** `category/folder`: its path below its skills folder. */
  lookupPath: string;
  /** As Hermes reads it. Undefined where that is not text. */
  lookupName: string | undefined;
  /** The name that it takes in Hermes's list, even where the list does not show it. */
  listName: string | undefined;
  realFile: string;
  /** The projects in which its path disables it. Undefined stands for outside any. */
  refusedIn?: (string | undefined)[];
}

/** Reads one `SKILL.md` and nothing beside it. The skill's `id` is not yet unique. */
export function readSkill(reader: GuardedReader, place: SkillPlace): NamedSkill | undefined {
  const { file, root, home, release } = place;
  const { linkedFrom, boundary, within } = locate(reader, place);
  // Hermes lists a skill whose text is noise, so that is no reason to refuse the file.
  const read = reader.readBytes(file, { within });
  if (!read.ok) {
    const message = `This skill is missing from the report. ${read.reason}`;
    reader.report(file, { code: 'skill_not_read', severity: 'error', message });
    return undefined;
  }

  const hash = sha256(read.bytes);
  const folder = dirname(file);
  const isFlat = basename(file) !== SKILL_FILE;
  const lookupPath = lookupPathOf(root, isFlat ? file.replace(/\.md$/, '') : folder);
  const settings = home?.config.skills;
  const context = {
    release,
    folderName: isFlat ? basename(file, '.md') : basename(folder),
    platform: place.platform,
    disabled: settings?.disabled ?? [],
    disabledText: settings?.disabledText,
    searched:
      !home || !(isFlat || root.origin === 'loose' || passesThrough(file, EXCLUDED_FOLDERS)),
  };
  const parse = (): SkillText => readSkillText({ ...read, ...decodeText(read.bytes) }, context);
  const key = JSON.stringify({ hash, ...context, release: release.version });
  const { stated, lookupName, listName, remarks } = place.remember?.(key, parse) ?? parse();
  const isNamedIn = (names: string[] = []): boolean =>
    isDisabled(lookupName ?? stated.name, names, release);

  const notes = [...linkNotes(linkedFrom), ...remarks];
  if (notes.length > LIMITS.skillDiagnostics) {
    const message = `Further remarks on it are past ${ourLimit(LIMITS.skillDiagnostics, 'remarks')}, and are left out.`;
    notes.splice(LIMITS.skillDiagnostics, Infinity, {
      code: 'too_many_diagnostics',
      severity: 'info',
      message,
    });
  }

  const skill: Skill = {
    id: lookupPath,
    ...stated,
    path: reader.relative(folder),
    folder,
    file,
    linkedFrom,
    category: lookupPath.includes('/') ? lookupPath.split('/')[0] : undefined,
    origin: root.origin,
    hub: place.hub,
    profile: home?.profile.name,
    disabled: isNamedIn(settings?.disabled),
    disabledOn: [...(settings?.disabledByPlatform ?? [])].flatMap(([platform, names]) =>
      isNamedIn(names) ? platform : [],
    ),
    sha256: hash,
    get body() {
      return splitAsMeant(decodeText(read.bytes).text).body;
    },
    diagnostics: notes.map((note) => reader.report(file, note)),
    tree: { source: reader.source, root: reader.root, boundary },
  };
  const realFile = read.status.realPath;
  return { skill, root, file, sha256: hash, lookupPath, lookupName, listName, realFile };
}

/**
 * Links may lead around a skills folder but not out of it, since a home holds private files beside
 * it. A skill that is itself linked in is confined to its own folder.
 */
function locate(
  reader: GuardedReader,
  { file, root }: SkillPlace,
): { linkedFrom: string | undefined; boundary: string; within: string } {
  const real = (path: string): string => reader.realPath(path);
  const [realRoot, realFolder, realFile] = [real(root.folder), real(dirname(file)), real(file)];
  const tree = ['external', 'created', 'project'].includes(root.origin)
    ? realRoot
    : real(reader.root);
  const isAtHome = isWithin(tree, realRoot) && isWithin(realRoot, realFolder);
  const boundary = isAtHome ? realRoot : realFolder;
  // Dotfile managers link each file. Any other target could be a private file in disguise.
  const fileFolder = basename(realFile) === SKILL_FILE ? dirname(realFile) : realFolder;
  return {
    linkedFrom: [fileFolder, realFolder].find((folder) => !isWithin(tree, folder)),
    boundary,
    within: isWithin(boundary, fileFolder) ? boundary : fileFolder,
  };
}

/** Outside Hermes's own roots, the nearest folder named `skills` stands in for one. */
function lookupPathOf(root: SkillRoot, folder: string): string {
  const path = withSlashes(relativeTo(root.folder, folder));
  if (root.origin !== 'loose') return path || basename(folder);
  const parts = path ? path.split('/') : withSlashes(folder).split('/').slice(-4);
  const nearest = parts.slice(0, -1).findLastIndex((part) => /^(?:optional-)?skills$/.test(part));
  return nearest < 0 ? path || basename(folder) : parts.slice(nearest + 1).join('/');
}

function linkNotes(linkedFrom: string | undefined): Misreading[] {
  if (linkedFrom === undefined) return [];
  const message = `This skill is a link that leaves the inspected folder, to ${linkedFrom}. Hermes loads it all the same.`;
  return [{ code: 'skill_linked_in', severity: 'warning', message }];
}

import { isAbsolute, join, relative, sep } from 'node:path';
import { GuardedReader } from '../files/guarded-reader.ts';
import { isWithin, withSlashes } from '../files/paths.ts';
import { SUPPORT_FOLDERS } from '../home/folder-names.ts';
import type { HermesRelease } from '../home/releases.ts';
import type { SkillRoot } from './discovery/skill-finder.ts';
import { asDisabled } from './hermes/view.ts';
import { packagedSkill } from './packaged.ts';
import { contenders } from './precedence.ts';
import { readSkill, type NamedSkill } from './read-skill.ts';
import type { SkillScan } from './scan-skills.ts';
import { type Skill, SKILL_FILE } from './skill.ts';
import { appliesIn, type SkillIndex } from './skill-index.ts';

export type SkillResolution =
  /** Hermes may still refuse to load it: see `hermesView.loads`. */
  | { status: 'found'; skill: Skill }
  | { status: 'ambiguous'; candidates: Skill[] }
  | { status: 'missing' };

/**
 * Finds a skill by name, folder name, `category/name` or `category:name`. Like Hermes, it also finds
 * what no list shows: an archived skill, or a lone `name.md`.
 * @param profile Look only where Hermes would in this profile. Without it, an `id` works too, and
 * named profiles are tried when the home itself has no match.
 * @param workdir Where Hermes works: the skills of a trusted project there come first.
 */
export function resolveSkill(
  scan: SkillScan,
  reference: string,
  profile?: string,
  workdir?: string,
): SkillResolution {
  const reader = new GuardedReader(scan.root, scan.source);
  const search = (indexes: SkillIndex[]): Skill[] =>
    indexes.flatMap((index) => lookUp(reader, index, reference, projectAt(reader, index, workdir)));
  if (profile !== undefined) {
    return outcome(search(scan.indexes.filter((index) => (index.profile ?? profile) === profile)));
  }
  const byId = scan.skills.find(({ id }) => id === reference);
  if (byId) return { status: 'found', skill: byId };
  const atHome = search(scan.indexes.slice(0, 1));
  return outcome(atHome.length > 0 ? atHome : search(scan.indexes.slice(1)));
}

/** The skills that a profile gains while Hermes works in a folder. */
export function projectSkills(scan: SkillScan, profile: string, workdir: string): Skill[] {
  const index = scan.indexes.find((each) => each.profile === profile);
  const project = index && projectAt(new GuardedReader(scan.root, scan.source), index, workdir);
  if (!index || project === undefined) return [];
  return index.entries.flatMap(({ root, skill }) => (root.project === project ? skill : []));
}

/** The innermost trusted project around a folder. */
function projectAt(
  reader: GuardedReader,
  index: SkillIndex,
  workdir: string | undefined,
): string | undefined {
  if (workdir === undefined) return undefined;
  const real = (path: string): string => reader.stat(path)?.realPath ?? path;
  return index.projects
    .filter((project) => isWithin(real(project), real(workdir)))
    .sort((left, right) => real(right).length - real(left).length)[0];
}

/** The file that a reference means in one library, or the several between which Hermes does not choose. */
export function lookUp(
  reader: GuardedReader,
  index: SkillIndex,
  reference: string,
  project?: string,
): Skill[] {
  const { home, release } = index.library;
  const roots = index.library.roots.filter(
    (root) => root.origin !== 'loose' && appliesIn(root, project),
  );
  const name = belowRoots(reference.trim(), roots);
  const isQualified = name.includes(':');
  if (!name || isAbsolute(name) || name.split(/[/\\]/).includes('..')) return [];
  if (isQualified && !/^[\w-]+:/.test(name)) return [];
  const packaged = packagedSkill(reader, index, name);
  if (packaged) return [packaged];
  const path = name.replace(':', '/').replace(/^\.\/|\/$/g, '');

  const found = new Map<string, NamedSkill>();
  const byPath = index.skillsNamed(path, project).filter(({ lookupPath }) => lookupPath === path);
  for (const entry of [...index.skillsNamed(name, project), ...byPath])
    found.set(entry.realFile, entry);
  for (const root of roots) {
    const named = index
      .markdownNamed(name, project)
      .flatMap((each) => (each.root === root ? each.file : []));
    for (const file of [...fileAtPath(reader, root, path, release), ...named]) {
      if (found.has(reader.stat(file)?.realPath ?? file)) continue;
      const entry = readSkill(reader, { file, root, home, release, platform: index.platform });
      if (entry) found.set(entry.realFile, entry);
    }
  }
  return (home ? contenders([...found.values()], release) : [...found.values()]).map(
    ({ skill, refusedIn }) =>
      skill.hermesView.loads && refusedIn?.includes(project)
        ? { ...skill, hermesView: asDisabled(skill.hermesView) }
        : skill,
  );
}

/** Cron jobs may store a skill's absolute path. */
function belowRoots(reference: string, roots: readonly SkillRoot[]): string {
  const root = roots.find(({ folder }) => isWithin(folder, reference));
  return root ? withSlashes(relative(root.folder, reference)) : reference;
}

function fileAtPath(
  reader: GuardedReader,
  root: SkillRoot,
  path: string,
  { has }: HermesRelease,
): string[] {
  const parts = path.split('/');
  const isSupportFile = parts.some(
    (part, index) =>
      index < parts.length - 1 &&
      SUPPORT_FOLDERS.has(part) &&
      reader.stat(join(root.folder, parts.slice(0, index).join(sep), SKILL_FILE)),
  );
  if (isSupportFile) return [];
  const flat = `${path.replace(/(?<=[^/])\.[^./]+$/, '')}.md`;
  const isPage =
    has.pagesBelongToSkills &&
    parts.some(
      (_, depth) =>
        depth > 0 && reader.stat(join(root.folder, ...parts.slice(0, depth), SKILL_FILE)),
    );
  const files = [join(root.folder, path, SKILL_FILE), ...(isPage ? [] : [join(root.folder, flat)])];
  return files.filter((file) => reader.stat(file)).slice(0, 1);
}

function outcome(candidates: Skill[]): SkillResolution {
  const [skill, second] = candidates;
  if (!skill) return { status: 'missing' };
  return second ? { status: 'ambiguous', candidates } : { status: 'found', skill };
}

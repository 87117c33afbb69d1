import { basename } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { DEFAULT_PROFILE } from '../home/hermes-home.ts';
import type { HermesRelease } from '../home/releases.ts';
import { isDisabled } from './hermes/gates.ts';
import { asDisabled } from './hermes/view.ts';
import { contenders, tierOf } from './precedence.ts';
import type { NamedSkill } from './read-skill.ts';
import { appliesIn, type SkillIndex } from './skill-index.ts';

/** A name that Hermes refuses to load, because several files answer to it. */
export interface Collision {
  name: string;
  profile: string | undefined;
  /** In Hermes's order. */
  skillIds: string[];
  /** Lone Markdown files of that name, relative to the scanned folder. */
  otherFiles: string[];
  /** Every file that answers to the name is the same, byte for byte. */
  identical: boolean;
}

/** An id is short only where, as a reference, it means that skill alone. */
export function assignIds(index: SkillIndex): void {
  const { profile = DEFAULT_PROFILE } = index;
  const prefix = profile === DEFAULT_PROFILE ? '' : `${profile}@`;
  const isFree = (name: string): boolean => index.skillsNamed(name).length === 0;
  for (const entry of index.entries) {
    const { skill, lookupPath } = entry;
    const isOwn = !index.isShared(lookupPath) && index.skillsNamed(lookupPath)[0] === entry;
    const byPath = isFree(skill.path) ? skill.path : `./${skill.path}`;
    skill.id = prefix + (isOwn ? lookupPath : byPath);
  }
}

/** Settles which of the skills that share a name Hermes lists: a project's in it, the rest outside any. */
export function settleListing(reader: GuardedReader, index: SkillIndex): void {
  const { entries, library, projects } = index;
  const byTier = library.home && library.release.has.skillPrecedence;
  for (const project of [undefined, ...projects]) {
    const own = entries.filter(({ root }) => root.project === project);
    if (byTier) listByTier(own, library);
    else listFirst(own);
  }
  if (byTier) settleDisabledPaths(reader, index);
}

function listFirst(entries: readonly NamedSkill[]): void {
  const listed = new Set<string>();
  for (const { hermesView: view } of entries.map(({ skill }) => skill)) {
    if (!view.listing) continue;
    if (listed.has(view.listing.name)) {
      view.listing = undefined;
      view.unlistedBecause = 'duplicate_name';
    } else {
      listed.add(view.listing.name);
    }
  }
}

/** Who answers to which name, among the skills that Hermes sees in one place. */
function contestAmong(entries: readonly NamedSkill[], release: HermesRelease) {
  const owners = new Map<string, NamedSkill[]>();
  for (const entry of entries) {
    for (const alias of aliasesOf(entry)) {
      const known = owners.get(alias) ?? [];
      known.push(entry);
      owners.set(alias, known);
    }
  }
  const rivals = new Map([...owners].map(([alias, all]) => [alias, contenders(all, release)]));
  const wins = (entry: NamedSkill, alias: string): boolean =>
    rivals.get(alias)?.every((each) => each === entry) ?? false;
  /** A skill whose name is ambiguous goes by its path, if that is its own. */
  const goesByPath = (entry: NamedSkill): boolean => {
    const [first = entry, second] = rivals.get(entry.listName ?? '') ?? [];
    const isTied = second !== undefined && tierOf(first.root) === tierOf(entry.root);
    return isTied && wins(entry, entry.lookupPath);
  };
  return { wins, goesByPath };
}

function aliasesOf({ listName, skill, lookupPath }: NamedSkill): string[] {
  return listName === undefined ? [] : [...new Set([listName, basename(skill.folder), lookupPath])];
}

/** A path disables a skill only while it goes by that path: not where a project takes its name. */
function settleDisabledPaths(reader: GuardedReader, index: SkillIndex): void {
  const { entries, library, projects } = index;
  const { disabled = [], disabledText } = library.home?.config.skills ?? {};
  const named = entries.filter(
    ({ skill, lookupPath }) =>
      skill.hermesView.loads && (disabledText ?? disabled).includes(lookupPath),
  );
  if (named.length === 0) return;
  const places = [undefined, ...projects].map((project) => {
    const seen = entries.filter(({ root }) => appliesIn(root, project));
    return { project, ...contestAmong(seen, library.release) };
  });
  for (const entry of named) {
    const { skill, root } = entry;
    const own = places.filter(({ project }) => appliesIn(root, project));
    const refusing = own.filter(({ goesByPath }) => goesByPath(entry));
    if (refusing.length === 0) continue;
    entry.refusedIn = refusing.map(({ project }) => project);
    const { project } =
      own.find(
        ({ goesByPath, wins }) =>
          !goesByPath(entry) && aliasesOf(entry).some((alias) => wins(entry, alias)),
      ) ?? {};
    if (project === undefined) {
      skill.hermesView = asDisabled(skill.hermesView);
      continue;
    }
    const message = `skills.disabled names its path, yet Hermes loads it in the project ${reader.relative(project)}, which takes its name. Rename it, and disable that name.`;
    skill.diagnostics.push(
      reader.report(skill.file, { code: 'disabled_but_loads', severity: 'warning', message }),
    );
  }
}

/** One that is not shown still takes its name. */
function listByTier(
  entries: readonly NamedSkill[],
  { release, home }: SkillIndex['library'],
): void {
  const { wins, goesByPath } = contestAmong(entries, release);
  const disabled = home?.config.skills.disabled ?? [];
  for (const entry of entries) {
    const { listName, lookupPath, skill } = entry;
    if (listName === undefined || wins(entry, listName)) continue;
    const view = skill.hermesView;
    const name = goesByPath(entry) ? lookupPath : undefined;
    view.slashCommand = undefined;
    if (name !== undefined && isDisabled(name, disabled, release)) {
      skill.disabled = true;
      view.listing = undefined;
      view.unlistedBecause ??= 'disabled';
    } else if (view.listing) {
      view.listing = name === undefined ? undefined : { ...view.listing, name };
      if (name === undefined) view.unlistedBecause = 'duplicate_name';
    }
  }
}

/** Reports each name that several files answer to, and returns those that Hermes refuses. */
export function findCollisions(reader: GuardedReader, index: SkillIndex): Collision[] {
  return [undefined, ...index.projects].flatMap((project) => {
    const own = index.entries.filter(({ root }) => root.project === project);
    const names = new Set(own.flatMap(({ lookupName }) => lookupName ?? []));
    return [...names].flatMap((name) => settleName(reader, index, name, project) ?? []);
  });
}

function settleName(
  reader: GuardedReader,
  index: SkillIndex,
  name: string,
  project: string | undefined,
): Collision | undefined {
  if (!index.isShared(name, project)) return undefined;
  const named = index.skillsNamed(name, project);
  const claimants = [...named, ...index.markdownNamed(name, project)];
  const rivals = new Set(
    index.library.home ? contenders(claimants, index.library.release) : claimants,
  );
  const [first = '', ...others] = [...rivals].map(({ file }) => file);
  const skills = named.filter((each) => rivals.has(each)).map(({ skill }) => skill);

  const where =
    project === undefined ? 'Hermes' : `In the project ${reader.relative(project)}, Hermes`;
  for (const { skill } of named.filter((each) => !rivals.has(each))) {
    const message = `${where} gives the name "${name}" to ${reader.relative(first)}, which hides this skill.`;
    const note = reader.report(skill.file, { code: 'skill_hidden', severity: 'warning', message });
    skill.diagnostics.push(note);
    skill.hermesView.hiddenBy.push(...skills.slice(0, 1).map(({ id }) => id));
  }
  if (others.length === 0) return undefined;

  for (const file of others) {
    const message = `It answers to the name "${name}", as ${reader.relative(first)} does, so Hermes refuses that name as ambiguous. Rename or remove one.`;
    reader.report(file, { code: 'duplicate_name', severity: 'warning', message });
  }
  const otherFiles = [first, ...others].slice(skills.length).map((file) => reader.relative(file));
  return {
    name,
    profile: index.profile,
    skillIds: skills.map(({ id }) => id),
    otherFiles,
    identical: otherFiles.length === 0 && new Set(skills.map(({ sha256 }) => sha256)).size === 1,
  };
}

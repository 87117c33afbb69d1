import type { GuardedReader } from '../files/guarded-reader.ts';
import { DEFAULT_PROFILE } from '../home/hermes-home.ts';
import type { SkillIndex } from './skill-index.ts';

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
    const isOwn = !index.isAmbiguous(lookupPath) && index.skillsNamed(lookupPath)[0] === entry;
    const byPath = isFree(skill.path) ? skill.path : `./${skill.path}`;
    skill.id = prefix + (isOwn ? lookupPath : byPath);
  }
}

/** Of skills that share a name, Hermes lists the first. */
export function hideDuplicates({ entries }: SkillIndex): void {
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

export function findCollisions(reader: GuardedReader, index: SkillIndex): Collision[] {
  const names = new Set(index.entries.flatMap(({ lookupName }) => lookupName ?? []));
  return [...names]
    .filter((name) => index.isAmbiguous(name))
    .map((name) => {
      const skills = index.skillsNamed(name).map(({ skill }) => skill);
      const files = [...skills.map(({ file }) => file), ...index.markdownNamed(name)];
      for (const file of files.slice(1)) {
        const message = `It answers to the name "${name}", as ${reader.relative(files[0] ?? file)} does, so Hermes refuses that name as ambiguous. Rename or remove one.`;
        reader.report(file, { code: 'duplicate_name', severity: 'warning', message });
      }
      const otherFiles = files.slice(skills.length).map((file) => reader.relative(file));
      return {
        name,
        profile: index.profile,
        skillIds: skills.map(({ id }) => id),
        otherFiles,
        identical:
          otherFiles.length === 0 && new Set(skills.map(({ sha256 }) => sha256)).size === 1,
      };
    });
}

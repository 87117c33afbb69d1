import { basename } from 'node:path';
import type { Library } from './discovery/library.ts';
import type { SkillRoot } from './discovery/skill-finder.ts';
import type { Claimant } from './precedence.ts';
import type { NamedSkill } from './read-skill.ts';

/** One library's skills, by every name that a lookup would match. */
export class SkillIndex {
  readonly library: Library;
  readonly entries: readonly NamedSkill[];
  readonly platform: NodeJS.Platform;
  readonly #skills = new Map<string, Map<string, NamedSkill>>();
  readonly #markdown = new Map<string, Claimant[]>();

  constructor(library: Library, entries: readonly NamedSkill[], platform: NodeJS.Platform) {
    this.library = library;
    this.entries = entries;
    this.platform = platform;
    for (const entry of entries) {
      const { skill, lookupPath, lookupName, realFile } = entry;
      // In a home, Hermes knows a plugin's skill only by the name that the plugin registers.
      if (library.home && skill.origin === 'loose') continue;
      for (const key of [lookupPath, basename(skill.folder), lookupName ?? lookupPath]) {
        const matches = this.#skills.get(key) ?? new Map<string, NamedSkill>();
        if (!matches.has(realFile)) this.#skills.set(key, matches.set(realFile, entry));
      }
    }
    for (const root of library.roots.filter(({ origin }) => origin !== 'loose')) {
      for (const { file, insideSkill } of root.markdownFiles) {
        if (insideSkill && library.release.has.pagesBelongToSkills) continue;
        const name = basename(file, '.md');
        const files = this.#markdown.get(name) ?? [];
        files.push({ root, file });
        this.#markdown.set(name, files);
      }
    }
  }

  get profile(): string | undefined {
    return this.library.home?.profile.name;
  }

  /** The trusted projects that have a skills folder. */
  get projects(): string[] {
    return [...new Set(this.library.roots.flatMap(({ project }) => project ?? []))];
  }

  /** Matches a name, a folder's name or `category/folder`. Two links to one file count once. */
  skillsNamed(name: string, project?: string): NamedSkill[] {
    return [...(this.#skills.get(name)?.values() ?? [])].filter(({ root }) =>
      appliesIn(root, project),
    );
  }

  /** Hermes also takes any `name.md` outside support folders for a skill of that name. */
  markdownNamed(name: string, project?: string): Claimant[] {
    return (this.#markdown.get(name) ?? []).filter(({ root }) => appliesIn(root, project));
  }

  isShared(name: string, project?: string): boolean {
    return this.skillsNamed(name, project).length + this.markdownNamed(name, project).length > 1;
  }
}

export function appliesIn(root: SkillRoot, project: string | undefined): boolean {
  return root.project === undefined || root.project === project;
}

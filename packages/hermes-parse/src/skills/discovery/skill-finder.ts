import { basename, dirname, join, relative, sep } from 'node:path';
import type { DirectoryEntry } from '../../files/file-source.ts';
import { type GuardedReader, REFUSALS } from '../../files/guarded-reader.ts';
import { below, compareText, isWithin } from '../../files/paths.ts';
import { LIMITS, ourLimit } from '../../limits.ts';
import { SKILL_FILE, type SkillOrigin } from '../skill.ts';
import { EXCLUDED_FOLDERS, SUPPORT_FOLDERS } from '../../home/folder-names.ts';
import { isPluginMark } from './plugin-marks.ts';

export type SkipFolder = (absolutePath: string, entries: readonly DirectoryEntry[]) => boolean;

/** A folder that is searched for skills. */
export interface SkillRoot {
  /** Absolute. */
  folder: string;
  origin: SkillOrigin;
  /** Absolute. The project in which alone these skills load. */
  project?: string;
}

export interface FoundSkills {
  /** Each `SKILL.md`, in Hermes's order. */
  skillFiles: string[];
  /** Other Markdown files outside support folders, which Hermes also loads by name. */
  markdownFiles: { file: string; insideSkill: boolean }[];
  /** The manifests and other signs of plugins that were passed on the way. */
  pluginMarks: string[];
}

interface Place {
  path: string;
  realPath: string;
  depth: number;
  insideSkill: boolean;
}

interface Search extends FoundSkills {
  root: SkillRoot;
  realRoot: string;
  links: Omit<Place, 'realPath'>[];
}

/** Searches one profile's roots. It enters each real folder once, so links cannot multiply work. */
export class SkillFinder {
  readonly #reader: GuardedReader;
  readonly #skipFolder: SkipFolder | undefined;
  readonly #visited = new Set<string>();

  constructor(reader: GuardedReader, skipFolder?: SkipFolder) {
    this.#reader = reader;
    this.#skipFolder = skipFolder;
  }

  /** Keeps later searches out of a folder. */
  exclude(folder: string): void {
    const status = this.#reader.stat(folder);
    if (status) this.#visited.add(status.realPath);
  }

  find(root: SkillRoot): FoundSkills {
    const status = this.#reader.stat(root.folder);
    if (status?.kind !== 'directory') return { skillFiles: [], markdownFiles: [], pluginMarks: [] };
    const { realPath } = status;
    const search: Search = {
      root,
      realRoot: realPath,
      links: [],
      skillFiles: [],
      markdownFiles: [],
      pluginMarks: [],
    };
    this.#enter(search, { path: root.folder, realPath, depth: 0, insideSkill: false });
    // Links come last, so that a folder is known by its own name. The list grows as we go.
    for (const link of search.links) this.#follow(search, link);
    const { skillFiles, markdownFiles, pluginMarks } = search;
    return { skillFiles: skillFiles.sort(compareText), markdownFiles, pluginMarks };
  }

  #enter(search: Search, place: Place): void {
    if (this.#visited.has(place.realPath) || this.#isPastLimits(search, place)) return;
    this.#visited.add(place.realPath);
    const entries = this.#reader.list(place.path) ?? [];
    const isSkill = entries.some(({ name, kind }) => name === SKILL_FILE && kind !== 'directory');
    const insideSkill = isSkill || place.insideSkill;
    if (!insideSkill && this.#skipFolder?.(place.path, entries))
      return this.#noteSkipped(search, place.path);
    if (isSkill) search.skillFiles.push(join(place.path, SKILL_FILE));
    for (const { name } of place.insideSkill ? [] : entries) {
      const path = below(place.path, name);
      if (isPluginMark(this.#reader, path)) search.pluginMarks.push(path);
    }

    for (const { name, kind } of entries) {
      const child = { path: below(place.path, name), depth: place.depth + 1, insideSkill };
      if (kind !== 'directory' && /\.md$/i.test(name)) {
        if (name !== SKILL_FILE) this.#noteMarkdown(search, child.path, insideSkill);
      } else if (isExcluded(name, search.root) || (isSkill && SUPPORT_FOLDERS.has(name))) {
        continue;
      } else if (kind === 'directory') {
        this.#enter(search, { ...child, realPath: below(place.realPath, name) });
      } else if (kind === 'link') {
        search.links.push(child);
      }
    }
  }

  #follow(search: Search, link: Omit<Place, 'realPath'>): void {
    const target = this.#reader.stat(link.path);
    // A skill's own links are reported with its files.
    const warn = (code: string, message: string): void => {
      if (!link.insideSkill) this.#reader.report(link.path, { code, severity: 'warning', message });
    };
    if (!target) return warn('link_broken', 'It is a link that leads nowhere. Mend or remove it.');
    if (target.kind !== 'directory') return;
    if (isWithin(target.realPath, this.#reader.stat(dirname(link.path))?.realPath ?? '')) {
      return warn('link_loop', 'It links to a folder above it, so it was not followed.');
    }
    // People link whole categories into a home; elsewhere only a link to one skill may lead out.
    const mayLeave =
      !link.insideSkill && ['home', 'created', 'external', 'project'].includes(search.root.origin);
    const leaves = !isWithin(search.realRoot, target.realPath);
    if (leaves && !mayLeave && !this.#reader.stat(join(link.path, SKILL_FILE))) {
      return warn('link_leaves_tree', REFUSALS.link_leaves_tree);
    }
    this.#enter(search, { ...link, realPath: target.realPath });
  }

  /** Anyone can add the file that has a folder skipped, and Hermes still searches it. */
  #noteSkipped({ root }: Search, path: string): void {
    const isAmongSkills =
      root.origin !== 'loose' || relative(dirname(root.folder), path).split(sep).includes('skills');
    this.#reader.report(
      path,
      isAmongSkills
        ? {
            code: 'skipped_among_skills',
            severity: 'warning',
            message:
              'It is marked as a handoff, so it was not searched, but Hermes loads any skill in it. Move it out of the skills.',
          }
        : {
            code: 'folder_skipped',
            severity: 'info',
            message: 'It is marked as a handoff, so it was not searched.',
          },
    );
  }

  #noteMarkdown(search: Search, path: string, insideSkill: boolean): void {
    search.markdownFiles.push({ file: path, insideSkill });
    if (insideSkill || basename(path).toLowerCase() !== SKILL_FILE.toLowerCase()) return;
    this.#reader.report(path, {
      code: 'skill_file_misnamed',
      severity: 'warning',
      message: `Hermes finds only files named exactly ${SKILL_FILE}. Rename it.`,
    });
  }

  #isPastLimits(search: Search, place: Place): boolean {
    if (this.#visited.size >= LIMITS.foldersSearched) {
      const message = `The search stopped at ${ourLimit(LIMITS.foldersSearched, 'folders')}. Inspect a smaller folder.`;
      this.#reader.report(search.root.folder, {
        code: 'too_many_folders',
        severity: 'error',
        message,
      });
      return true;
    }
    if (place.depth <= LIMITS.folderDepth) return false;
    const message = `It lies deeper than ${ourLimit(LIMITS.folderDepth, 'folders')}, so it was not searched.`;
    this.#reader.report(place.path, { code: 'folder_too_deep', severity: 'warning', message });
    return true;
  }
}

/** Other agents keep a repository's skills in `.github/skills`. */
function isExcluded(name: string, root: SkillRoot): boolean {
  return EXCLUDED_FOLDERS.has(name) && !(name === '.github' && root.origin === 'loose');
}

import { join } from 'node:path';
import type { DirectoryEntry } from '../files/file-source.ts';
import { type GuardedReader, type RefusalCode, REFUSALS } from '../files/guarded-reader.ts';
import { below, isInTree, isWithin } from '../files/paths.ts';
import { LIMITS, ourLimit } from '../limits.ts';
import { DEPENDENCY_FOLDERS } from '../home/folder-names.ts';
import { sha256 } from '../files/sha256.ts';

export interface SkillFile {
  /** Relative to the folder. */
  path: string;
  bytes: Uint8Array;
  sha256: string;
  size: number;
  executable: boolean;
}

/** A file or folder that was not read, and so is neither analysed nor copied. */
export interface LeftOutFile {
  /** Relative to the folder. */
  path: string;
  code: Exclude<RefusalCode, 'file_missing'> | keyof typeof REASONS;
  reason: string;
  executable: boolean;
}

const REASONS = {
  dependency_folder: 'It holds installed dependencies or a cache, so it was not read.',
  folder_too_deep: `It lies deeper than ${ourLimit(LIMITS.folderDepth, 'folders')}, so it was not read.`,
  git_folder: "It is git's own data, which is never read.",
  link_broken: 'It is a link that leads nowhere.',
  link_leaves_tree: REFUSALS.link_leaves_tree,
  link_loop: 'It links to a folder above it, so it was not followed.',
  skill_too_large: `There is more than ${ourLimit(LIMITS.skillEntries, 'files and folders')} or ${LIMITS.skillBytes / 2 ** 20} MiB, so the rest of this folder was not read.`,
} as const;

/** Collects the files of a skill or a plugin. Whatever it passes over, it lists. */
export class FolderWalk {
  readonly files: SkillFile[] = [];
  readonly leftOut: LeftOutFile[] = [];
  readonly #reader: GuardedReader;
  readonly #folder: string;
  readonly #boundary: string;
  readonly #readFirst = new Set<string>();
  #entries = 0;
  #bytes = 0;

  /** @param boundary A link is followed only if it stays in this real folder. */
  constructor(reader: GuardedReader, folder: string, boundary: string) {
    this.#reader = reader;
    this.#folder = folder;
    this.#boundary = boundary;
  }

  /** Reads one file ahead of the rest, following its link, if it is one, no further than `within`. */
  readFile(path: string, absolute: string, within?: string): void {
    this.#readFirst.add(path);
    this.#read(path, absolute, within);
  }

  readFolder(): void {
    const folder = this.#folder;
    this.#enter('.', [this.#reader.stat(folder)?.realPath ?? folder]);
  }

  /** @param trail The real paths of the folders that led here, this one last. */
  #enter(path: string, trail: readonly string[]): void {
    if (trail.length > LIMITS.folderDepth) return this.#leaveOut(path, 'folder_too_deep');
    const entries = this.#reader.list(join(this.#folder, path));
    if (!entries) {
      this.leftOut.push({
        path,
        code: 'unreadable',
        reason: REFUSALS.unreadable,
        executable: false,
      });
      return;
    }
    for (const entry of entries) {
      const child = path === '.' ? entry.name : `${path}/${entry.name}`;
      if (this.#readFirst.has(child)) continue;
      if (++this.#entries > LIMITS.skillEntries || this.#bytes > LIMITS.skillBytes) {
        return this.#leaveOut(path, 'skill_too_large');
      }
      this.#visit(child, entry, trail);
    }
  }

  #visit(path: string, { name, kind }: DirectoryEntry, trail: readonly string[]): void {
    const absolute = below(this.#folder, path);
    if (name === '.git') return this.#leaveOut(path, 'git_folder');
    const realPath = kind === 'link' ? undefined : below(trail.at(-1) ?? '', name);
    if (kind === 'file' || kind === 'special')
      return this.#read(path, absolute, this.#boundary, realPath);

    const target = this.#reader.stat(absolute, realPath);
    if (!target) return this.#leaveOut(path, 'link_broken');
    if (!isInTree(this.#boundary, target.realPath)) return this.#leaveOut(path, 'link_leaves_tree');
    if (target.kind !== 'directory') return this.#read(path, absolute, this.#boundary);
    if (DEPENDENCY_FOLDERS.has(name)) return this.#leaveOut(path, 'dependency_folder');
    if (trail.some((above) => isWithin(target.realPath, above))) {
      return this.#leaveOut(path, 'link_loop');
    }
    this.#enter(path, [...trail, target.realPath]);
  }

  #read(path: string, absolute: string, within?: string, realPath?: string): void {
    const file = this.#reader.readBytes(absolute, { within, realPath });
    if (file.ok) {
      const { bytes, status } = file;
      const { executable } = status;
      this.#bytes += bytes.length;
      this.files.push({ path, bytes, sha256: sha256(bytes), size: bytes.length, executable });
    } else if (file.code === 'file_missing') {
      // Listed but not found: it has just gone, or its name is not valid UTF-8.
      const reason = REFUSALS.unreadable;
      this.#reader.report(absolute, { code: 'unreadable', severity: 'error', message: reason });
      this.leftOut.push({ path, code: 'unreadable', reason, executable: false });
    } else {
      const executable = this.#reader.stat(absolute)?.executable ?? false;
      this.leftOut.push({ path, code: file.code, reason: file.reason, executable });
    }
  }

  #leaveOut(path: string, code: keyof typeof REASONS): void {
    const reason = REASONS[code];
    this.leftOut.push({ path, code, reason, executable: false });
    if (code === 'git_folder') return;
    const severity = code === 'dependency_folder' ? 'info' : 'warning';
    this.#reader.report(join(this.#folder, path), { code, severity, message: reason });
  }
}

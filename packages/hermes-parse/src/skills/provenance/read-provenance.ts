import { dirname, join, resolve } from 'node:path';
import type { FileSource } from '../../files/file-source.ts';
import { GuardedReader } from '../../files/guarded-reader.ts';
import { readGitCommit } from './git-commit.ts';

export interface Provenance {
  /** What the enclosing checkout's `HEAD` names. The files may have been edited since. */
  gitCommit: string | undefined;
  /** Of the enclosing Hermes checkout. A home does not state one. */
  hermesVersion: string | undefined;
  /** Absolute. */
  filesRead: string[];
}

const VERSION_FILES = [
  ['pyproject.toml', /^name *= *["']hermes-agent["']/m, /^version *= *["']([\w.+!-]{1,40})["']/m],
  ['PKG-INFO', /^Name: hermes[-_]agent$/m, /^Version: ([\w.+!-]{1,40})$/m],
] as const;

/** Where a file or folder came from, by reading files alone: git is never run. */
export function readProvenance(path: string, source?: FileSource): Provenance {
  const reader = new GuardedReader(resolve(path), source);
  const start = reader.stat(reader.root)?.realPath;
  let gitCommit: string | undefined;
  let hermesVersion: string | undefined;
  for (const folder of start === undefined ? [] : ancestors(start)) {
    hermesVersion ??= readHermesVersion(reader, folder);
    if (!reader.stat(join(folder, '.git'))) continue;
    gitCommit = readGitCommit(reader, folder);
    break;
  }
  return { gitCommit, hermesVersion, filesRead: reader.filesRead };
}

function readHermesVersion(reader: GuardedReader, folder: string): string | undefined {
  if (!reader.isFolder(join(folder, 'skills'))) return undefined;
  for (const [name, isHermes, version] of VERSION_FILES) {
    const file = reader.readText(join(folder, name), { within: folder });
    const found = file.ok && isHermes.test(file.text) && version.exec(file.text)?.[1];
    if (found) return found;
  }
  return undefined;
}

function ancestors(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))];
}

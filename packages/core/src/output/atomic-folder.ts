import { existsSync, mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryPathIn } from './atomic-file.ts';
import { modeOf, type OutputFile } from './output-file.ts';

/**
 * Puts `files` in `folder` and takes `retired` out: all of it or, on any failure, none.
 * Everything is written aside first, so the folder itself only ever sees renames.
 */
export function writeFolderAtomic(
  folder: string,
  files: readonly OutputFile[],
  retired: readonly string[],
): void {
  const isNew = !existsSync(folder);
  const parent = isNew ? dirname(folder) : folder;
  mkdirSync(parent, { recursive: true });
  const staging = temporaryPathIn(parent);
  try {
    writeAll(staging, files);
    if (isNew) renameSync(staging, folder);
    else swap(folder, staging, files, retired);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

function writeAll(root: string, files: readonly OutputFile[]): void {
  for (const folder of new Set(files.map(({ path }) => dirname(path))))
    mkdirSync(join(root, folder), { recursive: true });
  for (const file of files)
    writeFileSync(join(root, file.path), file.content, { mode: modeOf(file), flag: 'wx' });
}

function swap(
  folder: string,
  staging: string,
  files: readonly OutputFile[],
  retired: readonly string[],
): void {
  const attic = temporaryPathIn(folder);
  const moves: [from: string, to: string][] = [];
  const move = (from: string, to: string): void => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
    moves.push([from, to]);
  };
  try {
    for (const path of retired) move(join(folder, path), join(attic, path));
    for (const path of retired) removeEmptyParents(folder, path);
    for (const { path } of files) move(join(staging, path), join(folder, path));
  } catch (error) {
    // Should this fail too, the attic stays: it holds the earlier output.
    for (const [from, to] of moves.toReversed()) move(to, from);
    for (const { path } of files) removeEmptyParents(folder, path);
    rmSync(attic, { recursive: true, force: true });
    throw error;
  }
  rmSync(attic, { recursive: true, force: true });
}

function removeEmptyParents(root: string, path: string): void {
  for (let parent = dirname(path); parent !== '.'; parent = dirname(parent)) {
    try {
      rmdirSync(join(root, parent));
    } catch {
      return;
    }
  }
}

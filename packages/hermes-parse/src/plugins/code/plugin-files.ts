import { join } from 'node:path';
import { GuardedReader } from '../../files/guarded-reader.ts';
import { type FolderFiles, folderFiles } from '../../skills/folder-files.ts';
import { FolderWalk, type SkillFile } from '../../skills/folder-walk.ts';
import type { HermesPlugin } from '../plugin.ts';

/** Reads a plugin's files. No link is followed out of its folder. */
export function loadPluginFiles(plugin: HermesPlugin): FolderFiles {
  const { folder, onlyFiles, tree } = plugin;
  const reader = new GuardedReader(tree.root, tree.source);
  const boundary = reader.stat(folder)?.realPath ?? folder;
  const walk = new FolderWalk(reader, folder, boundary);
  if (onlyFiles) for (const path of onlyFiles) walk.readFile(path, join(folder, path), boundary);
  else walk.readFolder();
  const files = walk.files.filter((file) => !isBytecodeCache(file));
  return folderFiles({ files, leftOut: walk.leftOut }, reader);
}

/**
 * What Python writes beside any code that it imports, and drops when the source's time changes.
 * Bytecode that is tied to a hash, or to nothing, was put there on purpose and counts as a file.
 */
function isBytecodeCache({ path, bytes }: SkillFile): boolean {
  return /(?:^|\/)__pycache__\/[^/]+\.pyc$/.test(path) && bytes[4] === 0;
}

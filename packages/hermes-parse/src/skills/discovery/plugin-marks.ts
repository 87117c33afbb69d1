import { basename } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';

export const ENTRY_POINT_GROUP = 'hermes_agent.plugins';

const MARKS = new Set(['plugin.yaml', 'plugin.yml', 'HOOK.yaml', 'model-providers']);
const PROJECT_FILES = new Set(['pyproject.toml', 'setup.cfg', 'setup.py']);

/** Whether a folder's entry is a sign of a plugin, so that the tree is worth a search for them. */
export function isPluginMark(reader: GuardedReader, path: string): boolean {
  const name = basename(path);
  if (!PROJECT_FILES.has(name)) return MARKS.has(name);
  const file = reader.readText(path);
  return file.ok && file.text.includes(ENTRY_POINT_GROUP);
}

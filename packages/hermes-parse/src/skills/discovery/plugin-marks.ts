import { basename, dirname } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';

export const ENTRY_POINT_GROUPS = {
  general: 'hermes_agent.plugins',
  memory: 'hermes_agent.memory_providers',
};

const MARKS = new Set(['plugin.yaml', 'plugin.yml', 'HOOK.yaml', 'model-providers']);
/** Other tools use these names too, so the text must say more. */
const TELLING_TEXTS = new Map([
  ['pyproject.toml', Object.values(ENTRY_POINT_GROUPS)],
  ['setup.cfg', Object.values(ENTRY_POINT_GROUPS)],
  ['setup.py', Object.values(ENTRY_POINT_GROUPS)],
  ['plugin.json', ['agent-plugins.org']],
]);

/** Whether a folder's entry is a sign of a plugin, so that the tree is worth a search for them. */
export function isPluginMark(reader: GuardedReader, path: string): boolean {
  const [name, folder] = [basename(path), dirname(path)];
  if (name === 'plugin.js') {
    const isPlaced =
      basename(folder) === 'desktop' || basename(dirname(folder)) === 'desktop-plugins';
    return isPlaced || folder === reader.root;
  }
  const telling = TELLING_TEXTS.get(name);
  if (telling === undefined) return MARKS.has(name);
  const file = reader.readText(path);
  return file.ok && telling.some((text) => file.text.includes(text));
}

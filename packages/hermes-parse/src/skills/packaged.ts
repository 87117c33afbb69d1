import { basename, dirname, join, relative } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { withSlashes } from '../files/paths.ts';
import { sha256 } from '../files/sha256.ts';
import { readJsonTree } from '../syntax/json/json-tree.ts';
import { yamlField, yamlText } from '../syntax/yaml/node.ts';
import type { Skill } from './skill.ts';
import type { SkillIndex } from './skill-index.ts';

/** The name under which Hermes offers a skill of the portable package with this key. */
export function packagedName(key: string, skill: Skill): string {
  const slug = key
    .toLowerCase()
    .replace(/[^\w-]/gu, '-')
    .replace(/^[-_]+|[-_]+$/g, '');
  return `agent-plugin-${slug || 'plugin'}-${sha256(key).slice(0, 8)}:${basename(skill.folder)}`;
}

/** The packaged skill of that name, whether or not its package is enabled. */
export function packagedSkill(
  reader: GuardedReader,
  index: SkillIndex,
  name: string,
): Skill | undefined {
  if (!index.library.release.has.portablePlugins || !name.startsWith('agent-plugin-'))
    return undefined;
  return index.entries.find(({ root, skill }) => {
    if (root.origin !== 'loose' || !name.endsWith(`:${basename(skill.folder)}`)) return false;
    const folder = dirname(dirname(skill.folder));
    const place = withSlashes(relative(root.folder, folder));
    const manifest = readJsonTree(reader, join(folder, 'plugin.json'));
    const key = place.includes('/') ? place : yamlText(yamlField(manifest, 'name'));
    return key !== undefined && packagedName(key, skill) === name;
  })?.skill;
}

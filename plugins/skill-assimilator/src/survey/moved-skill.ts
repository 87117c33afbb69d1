import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

const SKILL_TREES = /^(.*)\/(skills|optional-skills)\/(.+)$/;

/**
 * Hermes moves skills between `skills/` and `optional-skills/` from one release to the next.
 * For a path that is gone from one, this is the skill's folder at the same place in the other.
 */
export function movedSkillFolder(path: string): string | undefined {
  const [, repository, tree, place] = SKILL_TREES.exec(path) ?? [];
  if (repository === undefined || place === undefined || existsSync(path)) return undefined;
  const twin = join(repository, tree === 'skills' ? 'optional-skills' : 'skills', place);
  const folder = basename(twin) === 'SKILL.md' ? dirname(twin) : twin;
  return existsSync(join(folder, 'SKILL.md')) ? folder : undefined;
}

import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { compareText, passesThrough } from '../../files/paths.ts';
import { isObject } from '../../syntax/json/json-values.ts';
import { parseJson } from '../../syntax/json/parse-json.ts';
import { words } from '../../words.ts';
import type { FolderFiles } from '../folder-files.ts';
import type { SkillFile } from '../folder-walk.ts';
import type { Skill } from '../skill.ts';

export const CAME_FROM = ['bundled', 'hub', 'edited', 'agent', 'unknown'] as const;

/** `edited` is a bundled or a hub's skill that is no longer as Hermes recorded it. */
export type CameFrom = (typeof CAME_FROM)[number];

/** What Hermes has noted about a profile's skills, by their names. */
export interface SkillRecords {
  bundledHashes: Map<string, string>;
  writtenByAgent: Set<string>;
}

const RUNTIME_CACHES = words('__pycache__ .pytest_cache .mypy_cache .ruff_cache');

export function readSkillRecords(reader: GuardedReader, profileFolder: string): SkillRecords {
  const read = (name: string): string => {
    const file = reader.readText(join(profileFolder, 'skills', name));
    return file.ok ? file.text : '';
  };
  const manifest = read('.bundled_manifest').matchAll(/^\s*([^:\n]+?)\s*:\s*(\w+)\s*$/gm);
  const json = parseJson(read('.usage.json'));
  const usage = json.ok && isObject(json.value) ? Object.entries(json.value) : [];
  return {
    bundledHashes: new Map([...manifest].map(([, name = '', hash = '']) => [name, hash])),
    writtenByAgent: new Set(
      usage
        .filter(
          ([, record]) =>
            isObject(record) &&
            (record['agent_created'] === true ||
              record['created_by'] === 'agent' ||
              record['created_by'] === 'learn'),
        )
        .map(([name]) => name),
    ),
  };
}

/** By the home's own records, which whoever can change a skill can change too. */
export function cameFrom(skill: Skill, found: FolderFiles, records?: SkillRecords): CameFrom {
  if (skill.origin === 'bundled' || skill.origin === 'optional') return 'bundled';
  if (skill.hub) {
    const { contentHash } = skill.hub;
    return !contentHash || matches(found, contentHash, hubHash) ? 'hub' : 'edited';
  }
  const recorded = skill.origin === 'home' && records?.bundledHashes.get(skill.name);
  if (recorded) return matches(found, recorded, bundledHash) ? 'bundled' : 'edited';
  const isProfilesOwn = skill.origin === 'home' || skill.origin === 'created';
  return isProfilesOwn && records?.writtenByAgent.has(skill.name) ? 'agent' : 'unknown';
}

/** Running a skill's script leaves caches, which are no edit. What was not read may be one. */
function matches(
  { files, leftOut }: FolderFiles,
  recorded: string,
  hashOf: (files: readonly SkillFile[]) => string,
): boolean {
  if (leftOut.length > 0) return false;
  const shipped = files.filter(({ path }) => !passesThrough(path, RUNTIME_CACHES));
  // Which of the two orders a hash follows depends on the release that recorded it.
  return [shipped, files].some(
    (each) => hashOf(each.toSorted(asPythonPaths)) === recorded || hashOf(each) === recorded,
  );
}

function bundledHash(files: readonly SkillFile[]): string {
  const hash = createHash('md5');
  for (const { path, bytes } of files) hash.update(path).update(bytes);
  return hash.digest('hex');
}

function hubHash(files: readonly SkillFile[]): string {
  const hash = createHash('sha256');
  for (const { path, bytes } of files) hash.update(`${path}\0`).update(bytes);
  return `sha256:${hash.digest('hex').slice(0, 16)}`;
}

/** Folder by folder, so that `a/b` comes before `a.md`. */
function asPythonPaths(left: SkillFile, right: SkillFile): number {
  return compareText(left.path.replaceAll('/', '\0'), right.path.replaceAll('/', '\0'));
}

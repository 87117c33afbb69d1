import { basename, join } from 'node:path';
import { GuardedReader } from '../../files/guarded-reader.ts';
import { SKILL_FILE } from '../skill.ts';
import { isPluginMark } from './plugin-marks.ts';
import { SkillFinder } from './skill-finder.ts';

const HOME_MARKS = [
  'active_profile',
  'cron/jobs.json',
  'desktop-plugins',
  'skill-bundles',
  'skills/.bundled_manifest',
  'skills/.hub',
  'webhook_subscriptions.json',
];

/** Top-level keys that mark a `config.yaml` as Hermes's. */
const HOME_SETTING =
  /^(?:_config_version|approvals|custom_providers|delegation|gateway|hooks|mcp_servers|memory|model|platform_toolsets|platforms|plugins|providers|quick_commands|skills|terminal|timezone|toolsets):/m;

/** What an existing folder is, from the names in it. */
export function classifyFolder(
  reader: GuardedReader,
  usualHome: string,
): 'skill' | 'repository' | 'home' | 'folder' {
  const { root } = reader;
  const has = (path: string): boolean => reader.stat(join(root, path)) !== undefined;
  const entries = reader.list(root) ?? [];
  if (entries.some(({ name, kind }) => name === SKILL_FILE && kind !== 'directory')) return 'skill';
  if (has('plugin.yaml') || has('plugin.yml') || isPluginMark(reader, join(root, 'plugin.json')))
    return 'folder';
  if (has('skills') && (has('optional-skills') || has('hermes_cli'))) return 'repository';
  if (root === usualHome || basename(root) === '.hermes' || HOME_MARKS.some(has)) return 'home';

  const profiles = reader.list(join(root, 'profiles')) ?? [];
  if (
    profiles.some(({ name }) => has(`profiles/${name}/skills`) || has(`profiles/${name}/plugins`))
  )
    return 'home';
  if (!has('config.yaml') && !has('SOUL.md')) return 'folder';
  if (has('skills')) return 'home';

  // Many projects have a config.yaml. One that keeps skills elsewhere is no home.
  const config = reader.readText(join(root, 'config.yaml'));
  const settings = config.ok ? config.text : '';
  if (settings.includes('external_dirs')) return 'home';
  if (!has('SOUL.md') && !HOME_SETTING.test(settings)) return 'folder';
  if (has('plugins')) return 'home';
  const finder = new SkillFinder(new GuardedReader(root, reader.source));
  return finder.find({ folder: root, origin: 'loose' }).skillFiles.length > 0 ? 'folder' : 'home';
}

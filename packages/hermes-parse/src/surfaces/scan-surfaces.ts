import { basename, dirname, join, resolve } from 'node:path';
import type { Diagnostic } from '../diagnostic.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { isWithin } from '../files/paths.ts';
import { type HermesConfig, readHermesConfig } from '../home/config.ts';
import { DEFAULT_PROFILE, type Environment, listProfiles, splitHome } from '../home/hermes-home.ts';
import type { HermesRelease } from '../home/releases.ts';
import type { Skill } from '../skills/skill.ts';
import type { SkillScan } from '../skills/scan-skills.ts';
import { readEntryPoints } from '../plugins/discovery/entry-points.ts';
import { type Installation, readInstallation } from '../plugins/discovery/installation.ts';
import { type LoadingContext, loadingOf } from '../plugins/discovery/loading.ts';
import type { Candidate, HermesPlugin } from '../plugins/plugin.ts';
import {
  foldersIn,
  readDesktopFolder,
  readHooksFolder,
  readPluginsFolder,
} from '../plugins/discovery/plugin-folders.ts';
import { readGatewayHook } from '../plugins/discovery/other-forms.ts';
import { withPackageListing } from '../plugins/discovery/portable.ts';
import { manifestIn, readCandidates } from '../plugins/discovery/read-candidate.ts';
import { newerRelease } from '../settings/other-settings.ts';
import { packagedServers, readMcpCatalogue } from '../settings/mcp-servers.ts';
import { readSettings } from '../settings/read-settings.ts';
import type { Setting } from '../settings/setting.ts';

export interface SurfaceOptions {
  /** The environment that Hermes is taken to run in. The default is this process's. */
  env?: Environment;
  /** The folder that Hermes is taken to start in, whose `.hermes/plugins` it may load. */
  project?: string;
}

/** What a tree holds beside its skills. */
export interface SurfaceScan {
  /** By profile, then in Hermes's order. `inspectPlugin` reads the code of one. */
  plugins: HermesPlugin[];
  settings: Setting[];
  /** The scan's skills, where those that a loaded package brings are now listed. */
  skills: Skill[];
  diagnostics: Diagnostic[];
  /** Absolute. */
  filesRead: string[];
}

/** Plugins that share one set of settings, or with no `context` have none. */
interface Group {
  profile?: string;
  candidates: Candidate[];
  context?: LoadingContext;
}

const ID_PREFIXES: Partial<Record<Candidate['kind'], string>> = {
  'gateway-hook': 'hook',
  desktop: 'desktop',
};
const PLUGIN_FOLDERS = ['plugins', 'hooks', 'desktop-plugins'];

/** Finds the plugins and settings in the tree that `scanSkills` went through. */
export function scanSurfaces(scan: SkillScan, options: SurfaceOptions = {}): SurfaceScan {
  const reader = new GuardedReader(scan.root, scan.source);
  const { groups, settings } =
    scan.kind === 'home' ? readHome(reader, scan, options) : readTree(reader, scan, options);
  const taken = new Set<string>();
  const plugins = groups.flatMap((group) =>
    group.candidates.map((candidate) => ({
      ...placed(reader, candidate, group, taken),
      release: scan.release,
    })),
  );
  for (const { loading, origin, folder } of plugins) {
    if (loading.code === 'unknown_form')
      reader.report(folder, {
        code: 'unknown_plugin_form',
        severity: 'warning',
        message: loading.reason,
      });
    if (!loading.withoutConsent || origin === 'bundled') continue;
    const message = loading.reason;
    reader.report(folder, { code: 'loads_without_consent', severity: 'warning', message });
  }
  const { newer } = scan.release;
  if (scan.kind === 'home') settings.push(...plugins.flatMap(packagedServers));
  if (scan.kind === 'home' && newer)
    settings.push({
      ...newerRelease(newer),
      profile: DEFAULT_PROFILE,
      file: reader.relative(newer.file),
    });
  const packages = plugins.filter(({ kind }) => kind === 'portable');
  const skills = scan.skills.map((skill) => withPackageListing(skill, packages));
  return {
    plugins,
    settings,
    skills,
    diagnostics: reader.diagnostics,
    filesRead: reader.filesRead,
  };
}

function readHome(
  reader: GuardedReader,
  { release, userHome }: SkillScan,
  options: SurfaceOptions,
) {
  const { root } = reader;
  const installation = readInstallation(
    reader,
    splitHome(root).root,
    options.env ?? process.env,
    release,
  );
  const profiles = listProfiles(reader, root).map(({ name, folder }) => {
    const config = readHermesConfig(reader, folder, release);
    const context = contextOf(reader, config, installation, options);
    return {
      group: { profile: name, candidates: [...context.candidates], context },
      settings: readSettings(reader, config, name, userHome, context.candidates),
    };
  });
  const groups: Group[] = profiles.map(({ group }) => group);
  groups[0]?.candidates.push(...readEntryPoints(reader, join(root, 'pyproject.toml')));
  return { groups, settings: profiles.flatMap(({ settings }) => settings) };
}

function contextOf(
  reader: GuardedReader,
  { home, document, release, isUnread }: HermesConfig,
  { bundled, entryPoints }: Installation,
  { env = process.env, project }: SurfaceOptions,
): LoadingContext {
  const own = join(home, 'plugins');
  const isAllowed = /^(?:1|true|yes|on)$/i.test(env['HERMES_ENABLE_PROJECT_PLUGINS']?.trim() ?? '');
  const local = isAllowed && project !== undefined ? resolve(project, '.hermes', 'plugins') : own;
  return {
    config: document,
    isConfigUnread: isUnread,
    release,
    candidates: [
      ...bundled,
      ...readPluginsFolder(reader, own, 'home', release),
      ...(local === own ? [] : readPluginsFolder(reader, local, 'project', release)),
      ...entryPoints,
      ...readHooksFolder(reader, home, release),
      ...readDesktopFolder(reader, home),
    ],
  };
}

/** A tree that is no home: Hermes's repository, a part of it or of a home, or someone's plugins. */
function readTree(reader: GuardedReader, scan: SkillScan, options: SurfaceOptions) {
  const { root } = reader;
  // What lies around the tree is read only to judge what lies in it.
  const around = new GuardedReader(root, reader.source);
  const owner = ownerOf(around);
  const context = owner && ownerContext(around, owner, scan.release, options);
  const known = (context?.candidates ?? []).filter(({ folder }) => isWithin(root, folder));
  for (const { file, ...diagnostic } of around.diagnostics) {
    if (isWithin(root, resolve(root, file))) reader.report(resolve(root, file), diagnostic);
  }

  const searched = owner?.folder === root ? PLUGIN_FOLDERS.map((name) => join(root, name)) : [];
  const others = scan.pluginMarks
    .filter((mark) => !searched.some((folder) => isWithin(folder, mark)))
    .flatMap((mark) => readMarked(reader, mark, scan.release));
  // A plugin's own folder holds no further plugins, but its metadata may name a second route to it.
  const loose = others.filter(
    (each, index) =>
      each.entryPoint ||
      ![...known, ...others.slice(0, index)].some(
        ({ folder, entryPoint }) => !entryPoint && isWithin(folder, each.folder),
      ),
  );
  const routes = context ? loose.filter(({ entryPoint }) => entryPoint) : [];
  const groups: Group[] = [
    { candidates: [...known, ...routes], context },
    { candidates: loose.filter((each) => !routes.includes(each)) },
  ];
  return { groups, settings: readMcpCatalogue(reader, join(root, 'optional-mcps')) };
}

/** The home or the Hermes installation whose `plugins/` or `hooks/` the tree holds or lies in. */
function ownerOf(reader: GuardedReader): { folder: string; isHermes: boolean } | undefined {
  const { root } = reader;
  const has = (folder: string, name: string): boolean => !!reader.stat(join(folder, name));
  if (has(root, 'plugins') && !manifestIn(reader, root)) {
    return { folder: root, isHermes: has(root, 'hermes_cli') };
  }
  for (const inner of [root, dirname(root), dirname(dirname(root))]) {
    const folder = dirname(inner);
    if (!PLUGIN_FOLDERS.includes(basename(inner))) continue;
    if (has(folder, 'hermes_cli')) return { folder, isHermes: true };
    if (has(folder, 'config.yaml')) return { folder, isHermes: false };
  }
  return undefined;
}

/** Hermes's own plugins are judged as in a new home, which has no settings. */
function ownerContext(
  reader: GuardedReader,
  { folder, isHermes }: { folder: string; isHermes: boolean },
  release: HermesRelease,
  { env = process.env }: SurfaceOptions,
): LoadingContext {
  if (isHermes) {
    const candidates = readPluginsFolder(reader, join(folder, 'plugins'), 'bundled', release);
    return { config: undefined, release, candidates };
  }
  const installation = readInstallation(reader, splitHome(folder).root, env, release);
  return contextOf(reader, readHermesConfig(reader, folder, release), installation, { env });
}

function readMarked(reader: GuardedReader, mark: string, release: HermesRelease): Candidate[] {
  const [name, folder] = [basename(mark), dirname(mark)];
  const origin = /[\\/]\.hermes[\\/]plugins[\\/]/.test(mark) ? 'project' : 'loose';
  if (name === 'HOOK.yaml')
    return [readGatewayHook(reader, folder, { origin: 'loose', release }) ?? []].flat();
  const isHalf = name === 'plugin.js' && basename(folder) === 'desktop' && folder !== reader.root;
  if (name.startsWith('plugin.'))
    return readCandidates(reader, isHalf ? dirname(folder) : folder, { origin, release });
  if (name !== 'model-providers') return readEntryPoints(reader, mark);
  return foldersIn(reader, mark).flatMap((inner) =>
    readCandidates(reader, join(mark, inner), { origin, place: `${name}/${inner}`, release }),
  );
}

function placed(
  reader: GuardedReader,
  candidate: Candidate,
  { profile, context }: Group,
  taken: Set<string>,
): Omit<HermesPlugin, 'release'> {
  const { root, source } = reader;
  const { kind, key, origin, folder } = candidate;
  const path = reader.relative(folder);
  const scope = profile === undefined || profile === DEFAULT_PROFILE ? '' : `${profile}@`;
  const plain = `${scope}${ID_PREFIXES[kind] ?? 'plugin'}:${key}`;
  const id =
    [plain, `${plain}#${origin}`, `${plain}#${origin}:${path}`].find((each) => !taken.has(each)) ??
    `${plain}#${taken.size}`;
  taken.add(id);
  const real = (each: string): string => reader.stat(each)?.realPath ?? each;
  const isLinkedIn = isWithin(root, folder) && !isWithin(real(root), real(folder));
  return {
    ...candidate,
    id,
    path,
    profile,
    linkedFrom: isLinkedIn ? real(folder) : undefined,
    loading: loadingOf(candidate, context),
    tree: { source, root },
  };
}

import { basename, dirname, join, resolve } from 'node:path';
import type { Diagnostic } from '../diagnostic.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { isWithin } from '../files/paths.ts';
import { readHermesConfig } from '../home/config.ts';
import { DEFAULT_PROFILE, type Environment, listProfiles } from '../home/hermes-home.ts';
import type { SkillScan } from '../skills/scan-skills.ts';
import { readEntryPoints } from '../plugins/discovery/entry-points.ts';
import { type Installation, readInstallation } from '../plugins/discovery/installation.ts';
import { type LoadingContext, loadingOf } from '../plugins/discovery/loading.ts';
import type { Candidate, HermesPlugin } from '../plugins/plugin.ts';
import {
  foldersIn,
  readHooksFolder,
  readPluginsFolder,
} from '../plugins/discovery/plugin-folders.ts';
import { readCandidate, readGatewayHook } from '../plugins/discovery/read-candidate.ts';
import { readMcpCatalogue } from '../settings/mcp-servers.ts';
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

/** Finds the plugins and settings in the tree that `scanSkills` went through. */
export function scanSurfaces(scan: SkillScan, options: SurfaceOptions = {}): SurfaceScan {
  const reader = new GuardedReader(scan.root, scan.source);
  const { groups, settings } =
    scan.kind === 'home' ? readHome(reader, options) : readTree(reader, scan, options);
  const taken = new Set<string>();
  const plugins = groups.flatMap((group) =>
    group.candidates.map((candidate) => placed(reader, candidate, group, taken)),
  );
  for (const { loading, origin, folder } of plugins) {
    if (!loading.withoutConsent || origin === 'bundled') continue;
    const message = loading.reason;
    reader.report(folder, { code: 'loads_without_consent', severity: 'warning', message });
  }
  return { plugins, settings, diagnostics: reader.diagnostics, filesRead: reader.filesRead };
}

function readHome(reader: GuardedReader, options: SurfaceOptions) {
  const { root } = reader;
  const installation = readInstallation(reader, mainHomeOf(root), options.env ?? process.env);
  const profiles = listProfiles(reader, root).map(({ name, folder }) => {
    const config = readHermesConfig(reader, folder);
    const context = contextOf(reader, folder, installation, options);
    return {
      group: { profile: name, candidates: [...context.candidates], context },
      settings: readSettings(reader, config, name),
    };
  });
  const groups: Group[] = profiles.map(({ group }) => group);
  groups[0]?.candidates.push(...readEntryPoints(reader, join(root, 'pyproject.toml')));
  return { groups, settings: profiles.flatMap(({ settings }) => settings) };
}

function contextOf(
  reader: GuardedReader,
  home: string,
  { bundled, entryPoints }: Installation,
  { env = process.env, project }: SurfaceOptions,
): LoadingContext {
  const own = join(home, 'plugins');
  const isAllowed = /^(?:1|true|yes|on)$/i.test(env['HERMES_ENABLE_PROJECT_PLUGINS']?.trim() ?? '');
  const local = isAllowed && project !== undefined ? resolve(project, '.hermes', 'plugins') : own;
  return {
    config: readHermesConfig(reader, home).document,
    candidates: [
      ...bundled,
      ...readPluginsFolder(reader, own, 'home'),
      ...(local === own ? [] : readPluginsFolder(reader, local, 'project')),
      ...entryPoints,
      ...readHooksFolder(reader, join(home, 'hooks')),
    ],
  };
}

/** A tree that is no home: Hermes's repository, a part of it or of a home, or someone's plugins. */
function readTree(reader: GuardedReader, scan: SkillScan, options: SurfaceOptions) {
  const { root } = reader;
  // What lies around the tree is read only to judge what lies in it.
  const around = new GuardedReader(root, reader.source);
  const owner = ownerOf(around);
  const context = owner && ownerContext(around, owner, options);
  const known = (context?.candidates ?? []).filter(({ folder }) => isWithin(root, folder));
  for (const { file, ...diagnostic } of around.diagnostics) {
    if (isWithin(root, resolve(root, file))) reader.report(resolve(root, file), diagnostic);
  }

  const searched =
    owner?.folder === root ? ['plugins', 'hooks'].map((name) => join(root, name)) : [];
  const others = scan.pluginMarks
    .filter((mark) => !searched.some((folder) => isWithin(folder, mark)))
    .flatMap((mark) => readMarked(reader, mark));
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
  if (has(root, 'plugins') && !has(root, 'plugin.yaml') && !has(root, 'plugin.yml')) {
    return { folder: root, isHermes: has(root, 'hermes_cli') };
  }
  for (const inner of [root, dirname(root), dirname(dirname(root))]) {
    const folder = dirname(inner);
    if (basename(inner) !== 'plugins' && basename(inner) !== 'hooks') continue;
    if (has(folder, 'hermes_cli')) return { folder, isHermes: true };
    if (has(folder, 'config.yaml')) return { folder, isHermes: false };
  }
  return undefined;
}

/** Hermes's own plugins are judged as in a new home, which has no settings. */
function ownerContext(
  reader: GuardedReader,
  { folder, isHermes }: { folder: string; isHermes: boolean },
  { env = process.env }: SurfaceOptions,
): LoadingContext {
  if (isHermes) {
    const candidates = readPluginsFolder(reader, join(folder, 'plugins'), 'bundled');
    return { config: undefined, candidates };
  }
  return contextOf(reader, folder, readInstallation(reader, mainHomeOf(folder), env), { env });
}

function readMarked(reader: GuardedReader, mark: string): Candidate[] {
  const [name, folder] = [basename(mark), dirname(mark)];
  const origin = /[\\/]\.hermes[\\/]plugins[\\/]/.test(mark) ? 'project' : 'loose';
  if (name === 'HOOK.yaml') return [readGatewayHook(reader, folder, 'loose') ?? []].flat();
  if (name.startsWith('plugin.')) return [readCandidate(reader, folder, origin) ?? []].flat();
  if (name !== 'model-providers') return readEntryPoints(reader, mark);
  return foldersIn(reader, mark).flatMap(
    (inner) => readCandidate(reader, join(mark, inner), origin, `${name}/${inner}`) ?? [],
  );
}

function mainHomeOf(home: string): string {
  return basename(dirname(home)) === 'profiles' ? dirname(dirname(home)) : home;
}

function placed(
  reader: GuardedReader,
  candidate: Candidate,
  { profile, context }: Group,
  taken: Set<string>,
): HermesPlugin {
  const { root, source } = reader;
  const { kind, key, origin, folder } = candidate;
  const path = reader.relative(folder);
  const scope = profile === undefined || profile === DEFAULT_PROFILE ? '' : `${profile}@`;
  const plain = `${scope}${kind === 'gateway-hook' ? 'hook' : 'plugin'}:${key}`;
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

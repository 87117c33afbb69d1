import { basename, join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { EXCLUDED_FOLDERS } from '../../home/folder-names.ts';
import type { HermesRelease } from '../../home/releases.ts';
import type { Candidate, PluginOrigin } from '../plugin.ts';
import { PORTABLE_MANIFEST } from './portable.ts';
import { readDesktopPlugin, readGatewayHook, unknownForm } from './other-forms.ts';
import { manifestIn, readCandidates } from './read-candidate.ts';

/** Python's caches, and where other agents keep a manifest. */
const PASSED_OVER = /^(?:__.*__|\.(?:claude|codex|cursor|devin|kimi)-plugin)$/;

/** The plugins in a `plugins/` folder, one or two levels down, in Hermes's order. */
export function readPluginsFolder(
  reader: GuardedReader,
  root: string,
  origin: PluginOrigin,
  release: HermesRelease,
): Candidate[] {
  const { has } = release;
  const searched = (parent: string): string[] =>
    foldersIn(reader, parent).filter((name) => !(has.strictPluginSearch && PASSED_OVER.test(name)));
  const unknown = (folder: string, place: string): Candidate[] =>
    origin !== 'bundled' && isUnexplained(reader, folder)
      ? [unknownForm(folder, origin, place)]
      : [];

  return searched(root).flatMap((name) => {
    const folder = join(root, name);
    const flat = readCandidates(reader, folder, { origin, place: name, release });
    const manifest = manifestIn(reader, folder);
    // The loader of model providers looks here even below a manifest.
    const isCategory = !manifest || (manifest === PORTABLE_MANIFEST && !has.portablePlugins);
    if (!isCategory && name !== 'model-providers') return flat;
    // Before the strict search, the bundled platforms were a root of their own.
    const isRoot = origin === 'bundled' && name === 'platforms' && !has.strictPluginSearch;
    const inner = searched(folder).map((each) => {
      const [child, place] = [join(folder, each), `${name}/${each}`];
      const hasManifest =
        manifestIn(reader, child) !== undefined ||
        (!EXCLUDED_FOLDERS.has(each) && reportTooDeep(reader, child));
      const found = readCandidates(reader, child, { origin, place, release }).map((plugin) =>
        isRoot ? { ...plugin, key: plugin.name } : plugin,
      );
      return { child, place, found, isKnown: hasManifest || found.length > 0 };
    });
    if (flat.length > 0) return [...flat, ...inner.flatMap(({ found }) => found)];
    if (!inner.some(({ isKnown }) => isKnown)) return unknown(folder, name);
    return inner.flatMap(({ child, place, found, isKnown }) =>
      isKnown ? found : unknown(child, place),
    );
  });
}

export function readHooksFolder(
  reader: GuardedReader,
  home: string,
  release: HermesRelease,
): Candidate[] {
  return readEach(reader, home, 'hooks', (folder) =>
    readGatewayHook(reader, folder, { origin: 'home', release }),
  );
}

export function readDesktopFolder(reader: GuardedReader, home: string): Candidate[] {
  return readEach(reader, home, 'desktop-plugins', (folder) =>
    readDesktopPlugin(reader, folder, 'home'),
  );
}

function readEach(
  reader: GuardedReader,
  home: string,
  parent: string,
  read: (folder: string) => Candidate | undefined,
): Candidate[] {
  return foldersIn(reader, join(home, parent)).flatMap((name) => {
    const folder = join(home, parent, name);
    return (
      read(folder) ??
      (isUnexplained(reader, folder) ? unknownForm(folder, 'home', `${parent}/${name}`) : [])
    );
  });
}

export function foldersIn(reader: GuardedReader, parent: string): string[] {
  return (reader.list(parent) ?? [])
    .filter(
      ({ name, kind }) =>
        kind === 'directory' || (kind === 'link' && reader.isFolder(join(parent, name))),
    )
    .map(({ name }) => name);
}

/** An empty folder, or one that a tool left, is no plugin of any form. */
function isUnexplained(reader: GuardedReader, folder: string): boolean {
  const entries = EXCLUDED_FOLDERS.has(basename(folder)) ? [] : (reader.list(folder) ?? []);
  return entries.some(({ name }) => !EXCLUDED_FOLDERS.has(name));
}

/** Returns whether it found any. */
function reportTooDeep(reader: GuardedReader, parent: string): boolean {
  const manifests = foldersIn(reader, parent).flatMap((name) => {
    const manifest = PASSED_OVER.test(name) ? undefined : manifestIn(reader, join(parent, name));
    return manifest === undefined ? [] : join(parent, name, manifest);
  });
  for (const manifest of manifests) {
    reader.report(manifest, {
      code: 'plugin_too_deep',
      severity: 'warning',
      message:
        'Hermes looks only two folders below plugins/, so neither it nor this report lists this plugin. Move it up, or inspect its folder.',
    });
  }
  return manifests.length > 0;
}

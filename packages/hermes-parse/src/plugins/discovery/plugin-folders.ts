import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { EXCLUDED_FOLDERS } from '../../home/folder-names.ts';
import type { Candidate, PluginOrigin } from '../plugin.ts';
import { manifestIn, readCandidate, readGatewayHook } from './read-candidate.ts';

/** The plugins in a `plugins/` folder, one or two levels down, in Hermes's order. */
export function readPluginsFolder(
  reader: GuardedReader,
  root: string,
  origin: PluginOrigin,
): Candidate[] {
  return foldersIn(reader, root).flatMap((name) => {
    const folder = join(root, name);
    const flat = readCandidate(reader, folder, origin, name) ?? [];
    // The loader of model providers looks here even below a manifest.
    if (manifestIn(reader, folder) && name !== 'model-providers') return flat;
    const nested = foldersIn(reader, folder).flatMap((inner) => {
      const child = join(folder, inner);
      if (!manifestIn(reader, child) && !EXCLUDED_FOLDERS.has(inner)) reportTooDeep(reader, child);
      const place = `${name}/${inner}`;
      // The bundled platforms are searched as a root of their own.
      const isRoot = origin === 'bundled' && name === 'platforms';
      const found = readCandidate(reader, child, origin, place);
      return found ? { ...found, key: isRoot ? found.name : found.key } : [];
    });
    return [flat, nested].flat();
  });
}

export function readHooksFolder(reader: GuardedReader, root: string): Candidate[] {
  return foldersIn(reader, root).flatMap(
    (name) => readGatewayHook(reader, join(root, name), 'home') ?? [],
  );
}

export function foldersIn(reader: GuardedReader, parent: string): string[] {
  return (reader.list(parent) ?? [])
    .filter(
      ({ name, kind }) =>
        kind === 'directory' || (kind === 'link' && reader.isFolder(join(parent, name))),
    )
    .map(({ name }) => name);
}

function reportTooDeep(reader: GuardedReader, parent: string): void {
  for (const name of foldersIn(reader, parent)) {
    const manifest = manifestIn(reader, join(parent, name));
    if (manifest === undefined) continue;
    reader.report(join(parent, name, manifest), {
      code: 'plugin_too_deep',
      severity: 'warning',
      message:
        'Hermes looks only two folders below plugins/, so neither it nor this report lists this plugin. Move it up, or inspect its folder.',
    });
  }
}

// The forms of plugin that have no `plugin.yaml`.
import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { readJsonTree } from '../../syntax/json/json-tree.ts';
import { emptyMap, yamlField, yamlText } from '../../syntax/yaml/node.ts';
import type { Candidate, PluginOrigin, Route } from '../plugin.ts';
import { described, faultOf, readConfinedYaml } from './manifest.ts';
import { manifestFault, PORTABLE_MANIFEST, readServers } from './portable.ts';

const DASHBOARD_MANIFEST = 'dashboard/manifest.json';
const DESKTOP_FILES = ['plugin.js', 'desktop/plugin.js'];

export function readPortable(
  reader: GuardedReader,
  folder: string,
  { origin, place }: Route,
): Candidate {
  const path = join(folder, PORTABLE_MANIFEST);
  const document = readJsonTree(reader, path, { within: reader.stat(folder)?.realPath });
  const fault = document && manifestFault(document);
  if (fault) {
    const message = `Hermes skips this package: ${fault}.`;
    reader.report(path, { code: 'manifest_invalid', severity: 'error', message });
  }
  const found = described(document ?? emptyMap(), folder, PORTABLE_MANIFEST);
  return {
    ...found,
    ...((!document || fault) && { skipped: faultOf(reader, folder, PORTABLE_MANIFEST) }),
    kind: 'portable',
    origin,
    place,
    key: place?.includes('/') ? place : found.name,
    codeFile: undefined,
    servers: readServers(reader, folder),
  };
}

/** JavaScript that the Desktop app runs with all its authority. It needs no manifest. */
export function readDesktopPlugin(
  reader: GuardedReader,
  folder: string,
  origin: PluginOrigin,
): Candidate | undefined {
  const codeFile = DESKTOP_FILES.find((name) => reader.stat(join(folder, name)));
  if (codeFile === undefined) return undefined;
  return {
    ...described(emptyMap(), folder, undefined),
    kind: 'desktop',
    origin,
    codeFile,
    desktopFile: codeFile,
  };
}

/** A folder that lies where plugins do, and that none of the loaders we know would take. */
export function unknownForm(folder: string, origin: PluginOrigin, place: string): Candidate {
  return {
    ...described(emptyMap(), folder, undefined),
    kind: 'unknown',
    origin,
    key: place,
    unanalysed: [{ file: '.', reason: 'a plugin of no known form', runnable: true }],
    codeFile: undefined,
  };
}

/** `hooks/<name>/`, which the gateway imports. */
export function readGatewayHook(
  reader: GuardedReader,
  folder: string,
  { origin, release }: Route,
): Candidate | undefined {
  const document = readConfinedYaml(reader, folder, 'HOOK.yaml', release);
  if (!reader.stat(join(folder, 'HOOK.yaml'))) return undefined;
  return {
    ...described(document ?? emptyMap(), folder, 'HOOK.yaml'),
    ...(!document && { skipped: faultOf(reader, folder, 'HOOK.yaml') }),
    kind: 'gateway-hook',
    origin,
    codeFile: reader.stat(join(folder, 'handler.py')) && 'handler.py',
  };
}

/** An extension of the web dashboard, with no `plugin.yaml` beside it. JSON is YAML too. */
export function readDashboard(
  reader: GuardedReader,
  folder: string,
  origin: PluginOrigin,
  place: string | undefined,
): Candidate | undefined {
  const document = readConfinedYaml(reader, folder, DASHBOARD_MANIFEST);
  if (!document) return undefined;
  const api = yamlText(yamlField(document, 'api'));
  const code = `dashboard/${api ?? yamlText(yamlField(document, 'entry')) ?? 'dist/index.js'}`;
  return {
    ...described(document, folder, DASHBOARD_MANIFEST),
    kind: 'dashboard',
    origin,
    place,
    codeFile: reader.stat(join(folder, code)) && code,
  };
}

import { basename, join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { emptyMap, yamlField, type YamlMap, yamlText } from '../../syntax/yaml/node.ts';
import { readYamlFile } from '../../syntax/yaml/yaml-file.ts';
import { pluginManifestOf } from './manifest.ts';
import { type Candidate, HERMES_KINDS, type PluginKind, type PluginOrigin } from '../plugin.ts';

const PACKAGE_FILE = '__init__.py';
const DASHBOARD_MANIFEST = 'dashboard/manifest.json';
/** Hermes guesses a kind from this much of `__init__.py`. */
const CHARACTERS_SNIFFED = 8192;

export function manifestIn(reader: GuardedReader, folder: string): string | undefined {
  return ['plugin.yaml', 'plugin.yml'].find((name) => reader.stat(join(folder, name)));
}

/** Reads a folder as a plugin. Undefined where none of Hermes's loaders would take it. */
export function readCandidate(
  reader: GuardedReader,
  folder: string,
  origin: PluginOrigin,
  place?: string,
): Candidate | undefined {
  const manifestFile = manifestIn(reader, folder);
  const document = manifestFile && readConfinedYaml(reader, folder, manifestFile);
  const within = reader.stat(folder)?.realPath;
  const code = reader.readText(join(folder, PACKAGE_FILE), { within });
  const hasCode = code.ok || code.code !== 'file_missing';
  const opening = code.ok ? code.text.slice(0, CHARACTERS_SNIFFED) : '';
  const offers = [
    ...(/register_memory_provider|MemoryProvider/.test(opening) ? ['memory' as const] : []),
    ...(/register_cron_scheduler|CronScheduler/.test(opening) ? ['cron' as const] : []),
  ];
  const kind = document
    ? kindOf(document, opening, offers)
    : hasCode && (kindWithoutManifest(origin, place, offers) ?? (manifestFile && 'standalone'));
  if (!kind) return place?.includes('/') ? undefined : readDashboard(reader, folder, origin, place);

  const manifest = pluginManifestOf(document || emptyMap(), basename(folder));
  const written = document && yamlField(document, 'kind');
  if (written && yamlText(written)?.trim().toLowerCase() !== kind) {
    reader.report(join(folder, manifestFile ?? ''), {
      code: 'unknown_plugin_kind',
      severity: 'warning',
      line: written.line,
      message: `Hermes takes this kind for standalone. It knows ${HERMES_KINDS.join(', ')}.`,
    });
  }
  return {
    ...manifest,
    kind,
    origin,
    key: place?.includes('/') ? place : manifest.name,
    folder,
    place,
    manifestFile,
    codeFile: hasCode ? PACKAGE_FILE : undefined,
    ...(!document && {
      skipped: manifestFile ? faultOf(reader, folder, manifestFile) : 'no_manifest',
    }),
    offers,
    unanalysed: [],
  };
}

/** `hooks/<name>/`, which the gateway imports. */
export function readGatewayHook(
  reader: GuardedReader,
  folder: string,
  origin: PluginOrigin,
): Candidate | undefined {
  const document = readConfinedYaml(reader, folder, 'HOOK.yaml');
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
function readDashboard(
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

function described(document: YamlMap, folder: string, manifestFile: string) {
  const manifest = pluginManifestOf(document, basename(folder));
  const { name: key } = manifest;
  return { ...manifest, key, folder, place: undefined, manifestFile, offers: [], unanalysed: [] };
}

/** A manifest is printed whole, so it may not be a link to some private file. */
function readConfinedYaml(
  reader: GuardedReader,
  folder: string,
  name: string,
): YamlMap | undefined {
  return readYamlFile(reader, join(folder, name), { within: reader.stat(folder)?.realPath });
}

/** A manifest that only we could not read may be fine for Hermes. */
function faultOf(reader: GuardedReader, folder: string, name: string): Candidate['skipped'] {
  const path = reader.relative(join(folder, name));
  const isInvalid = reader.diagnostics.some(
    ({ file, code }) => file === path && (code === 'yaml_invalid' || code === 'not_utf8'),
  );
  return isInvalid ? 'invalid_manifest' : 'unread_manifest';
}

function kindOf(document: YamlMap, opening: string, offers: Candidate['offers']): PluginKind {
  if (document.entries.has('kind')) {
    const written = yamlText(yamlField(document, 'kind'))?.trim().toLowerCase();
    return HERMES_KINDS.find((kind) => kind === written) ?? 'standalone';
  }
  if (offers.includes('memory')) return 'exclusive';
  const isProvider = opening.includes('register_provider') && opening.includes('ProviderProfile');
  return isProvider ? 'model-provider' : 'standalone';
}

/** The loaders of providers need no manifest. */
function kindWithoutManifest(
  origin: PluginOrigin,
  place: string | undefined,
  offers: Candidate['offers'],
): PluginKind | undefined {
  if (place?.startsWith('model-providers/')) return 'model-provider';
  const isChoosable =
    origin === 'bundled'
      ? /^(?:memory|cron_providers|context_engine)\//.test(place ?? '')
      : offers.length > 0 && !place?.includes('/');
  return isChoosable ? 'exclusive' : undefined;
}

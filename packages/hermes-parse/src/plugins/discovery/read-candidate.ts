import { basename, join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { emptyMap, yamlField, type YamlMap, yamlText } from '../../syntax/yaml/node.ts';
import { faultOf, pluginManifestOf, readConfinedYaml } from './manifest.ts';
import { definesMemoryProvider, offersIn } from './offers.ts';
import { readDashboard, readDesktopPlugin, readPortable } from './other-forms.ts';
import { PORTABLE_MANIFEST } from './portable.ts';
import {
  type Candidate,
  HERMES_KINDS,
  type PluginKind,
  type PluginOrigin,
  type Route,
} from '../plugin.ts';

const PACKAGE_FILE = '__init__.py';
/** Hermes guesses a kind from this much of `__init__.py`. */
const CHARACTERS_SNIFFED = 8192;

export function manifestIn(reader: GuardedReader, folder: string): string | undefined {
  return ['plugin.yaml', 'plugin.yml', PORTABLE_MANIFEST].find((name) =>
    reader.stat(join(folder, name)),
  );
}

/**
 * What Hermes's loaders would take a folder for. A package can be a provider as well, since the
 * loaders of providers go by `__init__.py`, whatever stands beside it.
 */
export function readCandidates(reader: GuardedReader, folder: string, route: Route): Candidate[] {
  const { origin, place } = route;
  const isPortable = manifestIn(reader, folder) === PORTABLE_MANIFEST;
  const desktop = readDesktopPlugin(reader, folder, origin);
  const found = [
    isPortable ? readPortable(reader, folder, route) : undefined,
    readNative(reader, folder, route),
  ].flatMap((each) => (each ? { ...each, desktopFile: desktop?.codeFile } : []));
  if (found.length > 0) return found;
  const other =
    (place?.includes('/') ? undefined : readDashboard(reader, folder, origin, place)) ?? desktop;
  return other ? [other] : [];
}

/** A plugin in Python, with a `plugin.yaml` or taken by a loader of providers. */
function readNative(
  reader: GuardedReader,
  folder: string,
  { origin, place, release }: Route,
): Candidate | undefined {
  const manifestFile = [manifestIn(reader, folder)].find((name) => name !== PORTABLE_MANIFEST);
  const document = manifestFile && readConfinedYaml(reader, folder, manifestFile, release);
  const within = reader.stat(folder)?.realPath;
  const code = reader.readText(join(folder, PACKAGE_FILE), { within });
  const hasCode = code.ok || code.code !== 'file_missing';
  const opening = code.ok ? code.text.slice(0, CHARACTERS_SNIFFED) : '';
  const sniffed = offersIn(opening, release);
  const isSearched =
    release.has.providersByKind && hasCode && origin !== 'bundled' && !sniffed.includes('memory');
  const offers: Candidate['offers'] =
    isSearched && definesMemoryProvider(reader, folder) ? [...sniffed, 'memory'] : sniffed;
  const kind = document
    ? kindOf(
        document,
        opening,
        release.has.providersByKind ? sniffed.length > 0 : sniffed.includes('memory'),
      )
    : hasCode && (kindWithoutManifest(origin, place, offers) ?? (manifestFile && 'standalone'));
  if (!kind) return undefined;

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

function kindOf(document: YamlMap, opening: string, isExclusive: boolean): PluginKind {
  if (document.entries.has('kind')) {
    const written = yamlText(yamlField(document, 'kind'))?.trim().toLowerCase();
    return HERMES_KINDS.find((kind) => kind === written) ?? 'standalone';
  }
  if (isExclusive) return 'exclusive';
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
      ? /^(?:memory|cron_providers|context_engine|computer_use)\//.test(place ?? '')
      : offers.length > 0 && !place?.includes('/');
  return isChoosable ? 'exclusive' : undefined;
}

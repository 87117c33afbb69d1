import { basename, join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { isSecretName } from '../../secrets/secret-name.ts';
import {
  type JsonObject,
  yamlField,
  yamlItems,
  type YamlMap,
  yamlText,
  yamlValueAsWritten,
} from '../../syntax/yaml/node.ts';
import { isTruthy } from '../../syntax/yaml/python-values.ts';
import { readYamlFile } from '../../syntax/yaml/yaml-file.ts';
import type { Candidate, PluginManifest } from '../plugin.ts';

/** The fields that list what a plugin registers, and the kind that each lists. */
const PROVIDES = {
  provides_tools: 'tool',
  provides_hooks: 'hook',
  hooks: 'hook',
  provides_commands: 'command',
  provides_web_providers: 'web_search_provider',
  provides_browser_providers: 'browser_provider',
};
const NEEDS = {
  pip_dependencies: 'package',
  python_dependencies: 'package',
  external_dependencies: 'command',
} as const;

export function pluginManifestOf(document: YamlMap, folderName: string): PluginManifest {
  const text = (field: string): string | undefined => yamlText(yamlField(document, field))?.trim();
  const listed = (field: string) =>
    yamlItems(yamlField(document, field)).flatMap((item) => {
      const name = (yamlText(item) ?? yamlText(yamlField(item, 'name')))?.trim();
      return name ? [{ name, field, line: item.line, item }] : [];
    });
  const ofKinds = <Kind>(fields: Record<string, Kind>) =>
    Object.entries(fields).flatMap(([field, kind]) =>
      listed(field).map(({ name, line }) => ({ kind, name, field, line })),
    );
  return {
    name: text('name') || folderName,
    description: text('description') ?? '',
    version: text('version') || undefined,
    declared: ofKinds(PROVIDES),
    variables: [...listed('requires_env'), ...listed('optional_env')].map(({ item, ...need }) => ({
      ...need,
      secret:
        isSecretName(need.name) ||
        isTruthy(yamlField(item, 'password')) ||
        isTruthy(yamlField(item, 'secret')),
      optional: need.field === 'optional_env',
    })),
    requirements: ofKinds(NEEDS),
    capabilities: [...listed('capabilities'), ...listed('requires_auth')].map(
      ({ name, field, line }) => ({ name, field, line }),
    ),
    fields: yamlValueAsWritten(document) as JsonObject,
  };
}

/** A candidate as far as its manifest tells. */
export function described(
  document: YamlMap,
  folder: string,
  manifestFile: string | undefined,
): Omit<Candidate, 'kind' | 'origin' | 'codeFile'> {
  const manifest = pluginManifestOf(document, basename(folder));
  const { name: key } = manifest;
  return { ...manifest, key, folder, place: undefined, manifestFile, offers: [], unanalysed: [] };
}

/** A manifest is printed whole, so it may not be a link to some private file. */
export function readConfinedYaml(
  reader: GuardedReader,
  folder: string,
  name: string,
  release?: HermesRelease,
): YamlMap | undefined {
  return readYamlFile(reader, join(folder, name), {
    within: reader.stat(folder)?.realPath,
    dialect: release?.yaml,
  });
}

/** A manifest that only we could not read may be fine for Hermes. */
export function faultOf(reader: GuardedReader, folder: string, name: string): Candidate['skipped'] {
  const path = reader.relative(join(folder, name));
  const isInvalid = reader.diagnostics.some(
    ({ file, code }) => file === path && /^(?:\w+_invalid|not_utf8)$/.test(code),
  );
  return isInvalid ? 'invalid_manifest' : 'unread_manifest';
}

// What a plugin hands to Hermes through its manifests, with no Python.
import { analyseCommand } from '../../effects/analyse.ts';
import type { Analysis, Effect, Evidence } from '../../effects/analysis.ts';
import { RULES } from '../../effects/rules/general.ts';
import { NOTES } from '../../effects/rules/notes.ts';
import type { ContentFile } from '../../effects/skill-content.ts';
import { languageOf } from '../../effects/skill/file-kinds.ts';
import { maskSecrets } from '../../secrets/mask.ts';
import { isSecretName } from '../../secrets/secret-name.ts';
import { yamlField, yamlText, yamlTexts, yamlValue } from '../../syntax/yaml/node.ts';
import { SERVERS_FILE } from '../discovery/portable.ts';
import { endpointOf } from '../endpoint.ts';
import type { HermesPlugin, PackagedServer } from '../plugin.ts';
import { serverCommand } from '../server-command.ts';
import type { Registration } from './registrations.ts';

const PROJECT_FILE = 'pyproject.toml';

export function declaredRegistrations(plugin: HermesPlugin): Registration[] {
  const capabilities = plugin.capabilities.map(({ name, field, line }) => ({
    kind: field === 'requires_auth' ? 'sign_in' : 'capability',
    name: maskSecrets(name),
    rule: NOTES.manifest.id,
    file: plugin.manifestFile ?? '',
    line,
    snippet: maskSecrets(`${field}: ${name}`),
    endpoint: undefined,
    credentials: [],
    aliases: [],
  }));
  const servers = (plugin.servers ?? []).map((server) => {
    const env = yamlField(server.node, 'env');
    const passed = env?.kind === 'map' ? [...env.entries.keys()] : [];
    const referred = JSON.stringify(yamlValue(server.node)).match(/(?<=\$\{(?:env:)?)\w+(?=\})/g);
    return {
      ...evidenceOf(server),
      rule: NOTES.manifest.id,
      kind: 'mcp_server',
      name: maskSecrets(server.name),
      endpoint: endpointOf(yamlText(yamlField(server.node, 'url'))),
      credentials: [...new Set([...passed, ...(referred ?? [])])].filter(isSecretName),
      aliases: [],
    };
  });
  return [...capabilities, ...servers];
}

/** What each of a package's servers would start. */
export function serverEffects(
  { servers = [] }: HermesPlugin,
  files: readonly ContentFile[],
): Analysis[] {
  return servers.flatMap((server) => {
    const command = serverCommand(server.node);
    if (command === undefined) return [];
    const found = analyseCommand(command.replaceAll('${PLUGIN_ROOT}', '.'));
    // A file of the package is analysed with the rest.
    const [program = '', first = ''] = ['command', 'args'].flatMap((key) =>
      yamlTexts(yamlField(server.node, key)),
    );
    const named = [program, first].map((word) => word.replace(/^(?:\$\{PLUGIN_ROOT\}|\.)\//, ''));
    if (files.some(({ path, text }) => named.includes(path) && languageOf(path, text ?? '')))
      found.unanalysed = [];
    // Its arguments may hold a secret in any place, so they are not quoted.
    const placed = Object.entries(found).map(([key, items]: [string, object[]]) => [
      key,
      items.map((item) => ({ ...item, ...evidenceOf(server) })),
    ]);
    return Object.fromEntries(placed) as Analysis;
  });
}

/** The Python packages that Hermes installs for a plugin, from its manifest or its `pyproject.toml`. */
export function declaredInstalls(plugin: HermesPlugin, files: readonly ContentFile[]): Effect[] {
  const { release, fields, requirements, manifestFile = '' } = plugin;
  if (!release.has.pluginInstalls || fields['python_runtime'] === 'external') return [];
  const project = files.find(({ path }) => path === PROJECT_FILE)?.text ?? '';
  const start = project.search(/^dependencies *= *\[(?!\s*\])/m);
  const places = [
    ...requirements
      .filter(({ kind }) => kind === 'package')
      .map(({ field, name, line }) => ({
        file: manifestFile,
        line,
        snippet: maskSecrets(`${field}: ${name}`),
      })),
    ...(start < 0
      ? []
      : [
          {
            file: PROJECT_FILE,
            line: project.slice(0, start).split('\n').length,
            snippet: 'dependencies',
          },
        ]),
  ];
  return places.map((place) => ({
    ...place,
    kind: 'package_install',
    rule: RULES.install.id,
    context: 'frontmatter',
    confidence: 'high',
  }));
}

function evidenceOf({ name, node }: PackagedServer): Omit<Evidence, 'rule'> {
  return { file: SERVERS_FILE, line: node.line, snippet: maskSecrets(`mcpServers: ${name}`) };
}

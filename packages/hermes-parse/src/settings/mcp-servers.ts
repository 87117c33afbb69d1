import { join, posix } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { yamlField, yamlItems, type YamlNode, yamlTexts } from '../syntax/yaml/node.ts';
import { readYamlFile } from '../syntax/yaml/yaml-file.ts';
import { foldersIn } from '../plugins/discovery/plugin-folders.ts';
import { SERVERS_FILE } from '../plugins/discovery/portable.ts';
import { endpointOf } from '../plugins/endpoint.ts';
import type { HermesPlugin } from '../plugins/plugin.ts';
import { serverCommand } from '../plugins/server-command.ts';
import {
  commandFacts,
  settingDraftOf,
  entriesAt,
  type Setting,
  type SettingDraft,
  switchAt,
  textAt,
  withoutCommand,
} from './setting.ts';

const PACKAGE_RUNNER = /(?:^|\/)(?:npx|uvx|bunx)$/;

export function mcpServers(config: YamlNode | undefined): SettingDraft[] {
  return entriesAt(config, 'mcp_servers').map(([name, node]) => {
    const server = serverOf(name, node);
    const sampling = switchAt(node, 'sampling', 'enabled') ?? true;
    const enabled = switchAt(node, 'enabled') ?? true;
    return { ...server, enabled, details: { ...server.details, sampling } };
  });
}

/** The servers that a package brings. What they run is analysed with the package. */
export function packagedServers({
  id,
  path,
  profile,
  loading,
  servers = [],
}: HermesPlugin): Setting[] {
  return servers.map(({ name, node, skipped }) => {
    const server = withoutCommand(serverOf(name, node));
    return {
      ...server,
      profile,
      file: posix.join(path, SERVERS_FILE),
      unanalysed: [],
      enabled: !skipped && loading.loads,
      details: { ...server.details, plugin: id },
    };
  });
}

/** The servers that Hermes's repository offers to install. None runs until it is. */
export function readMcpCatalogue(reader: GuardedReader, folder: string): Setting[] {
  return foldersIn(reader, folder).flatMap((name) => {
    const path = join(folder, name, 'manifest.yaml');
    const manifest = readYamlFile(reader, path);
    if (!manifest) return [];
    const server = serverOf(textAt(manifest, 'name') ?? name, yamlField(manifest, 'transport'));
    const asked = yamlItems(yamlField(manifest, 'auth', 'env')).flatMap(
      (item) => textAt(item) ?? textAt(item, 'name') ?? [],
    );
    const builds = yamlField(manifest, 'install', 'bootstrap') !== undefined;
    return {
      ...withoutCommand(server),
      profile: undefined,
      file: reader.relative(path),
      enabled: false,
      credentials: [...new Set([...server.credentials, ...asked.filter(isSecretName)])],
      caution: builds ? 'Installing it fetches code and runs its build commands.' : undefined,
    };
  });
}

function serverOf(name: string, node: YamlNode | undefined): SettingDraft {
  const [address, program] = [textAt(node, 'url'), textAt(node, 'command')];
  const words = yamlTexts(yamlField(node, 'args'));
  const command = serverCommand(node);
  const facts = command === undefined ? {} : commandFacts(command);
  const passed = entriesAt(node, 'env').map(([variable]) => variable);
  return settingDraftOf('mcp_server', name, node, {
    ...facts,
    folders: [
      textAt(node, 'cwd') ?? [],
      textAt(node, 'env', 'PYTHONPATH')?.split(':') ?? [],
    ].flat(),
    endpoint: endpointOf(address),
    credentials: [...(facts.credentials ?? []), ...passed.filter(isSecretName)],
    details: {
      transport: address ? 'http' : 'stdio',
      // The first operand of a runner is a package, unless a flag before it might own it.
      package: PACKAGE_RUNNER.test(program ?? '')
        ? words.find((word) => !/^(?:-y|--yes)$/.test(word))?.match(/^[@\w][\w@/.=-]*$/)?.[0]
        : undefined,
      headers: entriesAt(node, 'headers').map(([header]) => header),
    },
  });
}

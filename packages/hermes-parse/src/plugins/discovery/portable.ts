// Agent Plugins: a `plugin.json`, with `skills/` and the servers of `mcp.json` beside it.
import { basename, dirname, join, posix } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { packagedName } from '../../skills/packaged.ts';
import type { Skill } from '../../skills/skill.ts';
import { readJsonTree } from '../../syntax/json/json-tree.ts';
import { isObject } from '../../syntax/json/json-values.ts';
import {
  type JsonObject,
  type JsonValue,
  yamlField,
  type YamlMap,
  yamlValue,
} from '../../syntax/yaml/node.ts';
import type { HermesPlugin, PackagedServer } from '../plugin.ts';

export const PORTABLE_MANIFEST = 'plugin.json';
export const SERVERS_FILE = 'mcp.json';

const SCHEMAS = 'https://agent-plugins.org/schemas/1.0.0';
const PACKAGE_NAME = /^(?!.*(?:--|\.\.))[a-z0-9](?:[a-z0-9.-]{0,62}[a-z0-9])?$/;
const SKILL_NAME = /^(?!.{65})[a-z0-9]+(?:-[a-z0-9]+)*$/;
const SERVER_FIELDS = new Map([
  ['stdio', ['type', 'command', 'args', 'env', 'cwd']],
  ['streamable-http', ['type', 'url', 'headers']],
]);

type Value = JsonValue | undefined;
const isText = (value: Value): value is string => typeof value === 'string';
const isTextList = (value: Value): boolean => Array.isArray(value) && value.every(isText);
const isTextMap = (value: Value): boolean => isObject(value) && Object.values(value).every(isText);
const hasOnly = (value: Value, keys: readonly string[]): boolean =>
  isObject(value) && Object.keys(value).every((key) => keys.includes(key));

/** Why Hermes refuses a package's manifest, if it does. */
export function manifestFault(document: YamlMap): string | undefined {
  const fields = yamlValue(document) as JsonObject;
  const { $schema, name, keywords = [], author = {}, extensions } = fields;
  if ($schema !== `${SCHEMAS}/plugin.schema.json`)
    return `$schema must be ${SCHEMAS}/plugin.schema.json`;
  if (!isText(name) || !PACKAGE_NAME.test(name))
    return 'name must be up to 64 small letters, digits, dots and dashes';
  const notText = ['version', 'description', 'homepage', 'repository', 'license'].find(
    (key) => key in fields && !isText(fields[key]),
  );
  if (notText) return `${notText} must be a string`;
  if (!isTextList(keywords)) return 'keywords must be a list of strings';
  if (!isTextMap(author) || !hasOnly(author, ['name', 'email', 'url']))
    return 'author must be an object of name, email and url';
  const isSound = !isObject(extensions) || Object.values(extensions).every(isObject);
  return isSound ? undefined : 'each of extensions must be an object';
}

/** Every server that a package lists, those that Hermes skips included. */
export function readServers(reader: GuardedReader, folder: string): PackagedServer[] {
  const path = join(folder, SERVERS_FILE);
  const document = readJsonTree(reader, path, { within: reader.stat(folder)?.realPath });
  const servers = yamlField(document, 'mcpServers');
  if (!document || servers?.kind !== 'map') return [];
  const schema = yamlField(document, '$schema');
  const isSound =
    document.entries.size === 2 && schema && yamlValue(schema) === `${SCHEMAS}/mcp.schema.json`;
  return [...servers.entries].map(([name, node]) => {
    const fault = isSound
      ? serverFault(yamlValue(node))
      : `the file must hold only mcpServers and a $schema of ${SCHEMAS}/mcp.schema.json`;
    if (fault) {
      const message = `Hermes skips the server "${name}": ${fault}.`;
      reader.report(path, {
        code: 'server_skipped',
        severity: 'warning',
        line: node.line,
        message,
      });
    }
    return { name, node, skipped: fault !== undefined };
  });
}

function serverFault(server: JsonValue): string | undefined {
  const { type, command, args = [], env = {}, cwd, url } = isObject(server) ? server : {};
  const allowed = isText(type) ? SERVER_FIELDS.get(type) : undefined;
  if (!allowed) return 'type must be stdio or streamable-http';
  if (!hasOnly(server, allowed)) return `it may have only ${allowed.join(', ')}`;
  if (type !== 'stdio') {
    const isLocal = /^http:\/\/(?:localhost|127(?:\.\d+){3}|\[[0:]+1\])(?:[:/?]|$)/i;
    const isSafe = isText(url) && (/^https:\/\/[^/]/i.test(url) || isLocal.test(url));
    return isSafe && !/^\w+:\/\/[^/?]*@|#./.test(url)
      ? undefined
      : 'url must be https, or http to this machine, with no user or fragment';
  }
  const isOwn = isText(command) && command.startsWith('./');
  if (
    isOwn
      ? posix.normalize(command).startsWith('../')
      : !isText(command) || !/^[^\s/\\]+$/.test(command)
  )
    return 'command must be one bare word, or a path in the package that starts with ./';
  if (!isTextList(args) || !isTextMap(env)) return 'args and env must hold strings';
  const isPlaced = isText(cwd) && /^(?:\.\/|\$\{PLUGIN_(?:ROOT|DATA)\}(?:\/|$))/.test(cwd);
  return isPlaced || cwd === undefined || cwd === null
    ? undefined
    : 'cwd must start with ./, ${PLUGIN_ROOT} or ${PLUGIN_DATA}';
}

/** A skill as Hermes lists it, if a package that loads brings it. */
export function withPackageListing(skill: Skill, plugins: readonly HermesPlugin[]): Skill {
  const owner = plugins.find(
    ({ kind, folder, loading, profile }) =>
      kind === 'portable' &&
      loading.loads &&
      (skill.profile ?? profile) === profile &&
      join(folder, 'skills') === dirname(skill.folder),
  );
  const { frontmatter, refusedBecause } = skill.hermesView;
  const { name, description, metadata = {} } = frontmatter;
  const isSound =
    name === basename(skill.folder) &&
    SKILL_NAME.test(name) &&
    isText(description) &&
    /^.{1,1024}$/su.test(description) &&
    isTextMap(metadata) &&
    ['license', 'compatibility', 'allowed-tools'].every(
      (key) => !(key in frontmatter) || isText(frontmatter[key]),
    );
  if (!owner || !isSound || refusedBecause === 'other_platform') return skill;
  return {
    ...skill,
    hermesView: {
      ...skill.hermesView,
      listing: { name: packagedName(owner.key, skill), description },
      unlistedBecause: undefined,
    },
  };
}

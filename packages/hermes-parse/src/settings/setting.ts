import { basename } from 'node:path';
import { analyseCommand } from '../effects/analyse.ts';
import type { HostileSign, Unanalysed } from '../effects/analysis.ts';
import { certaintyOf } from '../effects/certainty.ts';
import { type RiskClass, riskClassesOf } from '../effects/risk-classes.ts';
import { endpointOf } from '../plugins/endpoint.ts';
import { maskSecrets } from '../secrets/mask.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { yamlField, type YamlNode, yamlText } from '../syntax/yaml/node.ts';
import type { Conduct } from './active-settings.ts';
import { contentHash, isSecretKey, secretFlagBefore } from './content-hash.ts';

export type SettingKind =
  | 'model_provider'
  | 'memory'
  | 'platform'
  | 'mcp_server'
  | 'shell_hook'
  | 'quick_command'
  | 'terminal'
  | 'delegation'
  | 'approvals'
  | 'outbound_hook'
  /** It turns off toolsets, a skill, a plugin or a feature that is on by default. */
  | 'opt_out'
  | Conduct
  /** It looks like a command or an address, and is in none of our tables; or it names a plugin that was not found. */
  | 'unknown';

/**
 * Something that a profile's configuration sets up. A secret can stand anywhere in a command, a
 * header or a URL, so none of these is quoted: only names are taken from them.
 */
export interface Setting {
  kind: SettingKind;
  name: string;
  profile: string | undefined;
  /** Relative to the scanned folder. */
  file: string;
  /** Undefined for one of Hermes's defaults. */
  line: number | undefined;
  /** Undefined where that is settled at run time. */
  enabled: boolean | undefined;
  endpoint: string | undefined;
  /** The variables that it takes secrets from. */
  credentials: string[];
  /** The keys under which a secret is written out. */
  literalSecrets: string[];
  /** Of the command that it runs, as are the four after it. */
  riskClasses: RiskClass[];
  /** Of the classes that were read from a command. The others follow from what the setting is. */
  certainty?: ReturnType<typeof certaintyOf>;
  programs: string[];
  hosts: string[];
  hostility: Pick<HostileSign, 'rule' | 'confidence'>[];
  unanalysed: Pick<Unanalysed, 'reason' | 'runnable'>[];
  /** The scripts inside the home that its command leads to. Paths are relative to the scanned folder. */
  scripts: { path: string; sha256: string; executable: boolean }[];
  /** The rest, by snake_case name. */
  details: Record<string, string | number | boolean | string[]>;
  caution: string | undefined;
  /** Of its whole entry but for its secrets, in hex. It is slow to compute, on purpose. */
  contentHash: () => string;
}

/** A setting before it is given its profile and file. */
export interface SettingDraft extends Omit<Setting, 'profile' | 'file'> {
  /** Only for finding its scripts, as are the `folders` that their paths may start from. */
  command?: string;
  folders?: string[];
}

export type Facts = Partial<Omit<SettingDraft, 'details' | 'contentHash'>> & {
  /** What else in the configuration it rests on. */
  restsOn?: YamlNode | string | undefined;
  details?: Record<string, Setting['details'][string] | undefined>;
};

/** The engine's own reason may quote a word of the command. */
export const UNANALYSED = { reason: 'runs something that could not be analysed', runnable: true };

const REFERENCE = /\$\{(?:env:)?(\w+)\}/g;

/** A setting, with the credentials that `node` names or holds. */
export function settingDraftOf(
  kind: SettingKind,
  name: string,
  node: YamlNode | undefined,
  { details = {}, credentials = [], restsOn, ...facts }: Facts,
): SettingDraft {
  const scalars = node ? scalarsOf(node, []) : [];
  const named = scalars.flatMap(({ keys, text }) => {
    const isNameField = /(?:key|token|secret)_?env$/i.test(keys.at(-1) ?? '');
    if (isNameField) return /^[A-Z][A-Z\d]*_[A-Z\d_]+$/.test(text) ? [text] : [];
    return [...text.matchAll(REFERENCE)]
      .flatMap(([, variable]) => variable ?? [])
      .filter((variable) => isSecretName(variable) || isSecretKey(keys.at(-1) ?? ''));
  });
  return {
    kind,
    name,
    line: node?.line,
    enabled: true,
    endpoint: undefined,
    credentials: [...new Set([...credentials, ...named])],
    literalSecrets: [...new Set(scalars.filter(isLiteralSecret).map(({ keys }) => keys.join('.')))],
    riskClasses: [],
    programs: [],
    hosts: [],
    hostility: [],
    unanalysed: [],
    scripts: [],
    details: Object.fromEntries(
      Object.entries(details).filter(
        (entry): entry is [string, Setting['details'][string]] =>
          entry[1] !== undefined && String(entry[1]) !== '',
      ),
    ),
    caution: undefined,
    contentHash: () => contentHash(`${kind}/${name}`, [node, restsOn]),
    ...facts,
  };
}

/** What a configured command would do, without any of its arguments. */
export function commandFacts(command: string): Facts {
  const analysis = analyseCommand(command);
  // What the engine takes for a wrapper's program may be the value of one of its flags.
  const leading = new Set(
    command.split(/[;&|(\n]/).map((part) =>
      basename(
        part
          .replace(/["']/g, '')
          .split(/\s+/)
          .find((word) => word !== '' && !word.includes('=')) ?? '',
      ),
    ),
  );
  return {
    command,
    riskClasses: riskClassesOf(analysis),
    certainty: certaintyOf(analysis),
    // The engine knows `python3` as `python`.
    programs: [...leading].filter((word) =>
      analysis.programs.some(({ name }) => name === word || name === word.replace(/[\d.]+$/, '')),
    ),
    hosts: analysis.hosts.map(({ name }) => name),
    hostility: analysis.hostility.map(({ rule, confidence }) => ({ rule, confidence })),
    unanalysed: analysis.unanalysed.some(({ runnable }) => runnable) ? [UNANALYSED] : [],
    credentials: analysis.variables.filter(({ secret }) => secret).map(({ name }) => name),
  };
}

/** A draft that is safe to hand out. */
export function withoutCommand({
  command: _command,
  folders: _folders,
  ...setting
}: SettingDraft): Omit<Setting, 'profile' | 'file'> {
  return setting;
}

/** What follows from sending data to an address, or to a service that is only named. */
export function addressFacts(address: string): Facts {
  const endpoint = endpointOf(address);
  const host = endpoint && new URL(address.trim()).hostname;
  return { endpoint, hosts: host ? [host] : [], riskClasses: ['network_access'] };
}

export function textAt(node: YamlNode | undefined, ...keys: string[]): string | undefined {
  return yamlText(yamlField(node, ...keys))?.trim() || undefined;
}

/** A switch as Hermes reads most of its own. */
export function switchAt(node: YamlNode | undefined, ...keys: string[]): boolean | undefined {
  const text = textAt(node, ...keys) ?? '';
  if (/^(?:1|true|yes|on)$/i.test(text)) return true;
  return /^(?:0|false|no|off)$/i.test(text) ? false : undefined;
}

export function entriesAt(node: YamlNode | undefined, ...keys: string[]): [string, YamlNode][] {
  const map = yamlField(node, ...keys);
  return map?.kind === 'map' ? [...map.entries] : [];
}

interface Scalar {
  keys: string[];
  text: string;
}

function scalarsOf(node: YamlNode, keys: string[]): Scalar[] {
  if (node.kind === 'list') {
    return node.items.flatMap((item, index) => {
      const flag = secretFlagBefore(node.items, index);
      return scalarsOf(item, flag ? [...keys, flag] : keys);
    });
  }
  if (node.kind === 'map') {
    return [...node.entries].flatMap(([key, item]) => scalarsOf(item, [...keys, key]));
  }
  return node.kind === 'boolean' || node.kind === 'null' ? [] : [{ keys, text: node.text }];
}

function isLiteralSecret({ keys, text }: Scalar): boolean {
  if (text === '' || keys.at(-1)?.endsWith('_cmd') || text.includes('${')) return false;
  return isSecretKey(keys.at(-1) ?? '') || maskSecrets(text) !== text;
}

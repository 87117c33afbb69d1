import type { ChosenRelease } from '../home/choose-release.ts';
import { commandLine } from '../plugins/server-command.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { textNode, type YamlNode, yamlText, yamlTexts } from '../syntax/yaml/node.ts';
import { classOf, type Conduct } from './active-settings.ts';
import {
  addressFacts,
  commandFacts,
  type Facts,
  type SettingDraft,
  settingDraftOf,
  switchAt,
} from './setting.ts';

const OFF = /^(?:|0|false|no|n|off|none|manual|disabled)$/i;
const COMMAND_KEY =
  /(?:^|[_-])(?:cmd|commands?|exec|executable|script|bin|binary|program|launcher)(?:_path)?$/i;
/** A well-known program, a script, a path among programs, a word with a flag, or shell syntax. */
const COMMAND_TEXTS = [
  /^(?:\S*\/)?(?:sudo|(?:ba|z)?sh|curl|wget|ssh|nc|python[\d.]*|node|npx|uvx?|bunx|docker|pip3?|npm|git|rm|pwsh|powershell|osascript) +\S/,
  /^\S+\.(?:sh|bash|py|[cm]?js|rb|pl|ps1)(?:\s|$)/,
  /^\S*\/s?bin\/\S/,
  /^[a-z./~]\S* (?:\S+ ){0,3}--?[a-z]/,
  /\| *(?:ba)?sh\b| && |\$\(/,
];
const ADDRESS = /^[a-z][a-z\d+.-]*:\/\/\S+$/i;
const ADDRESS_KEY = /(?:^|_)(?:url|uri|endpoint|webhook)$/i;

interface Place {
  keys: string[];
  node: YamlNode;
  parent: YamlNode | undefined;
}

/** What the table of active settings names, and what it does not know but looks as if it should. */
export function otherSettings(config: YamlNode | undefined): SettingDraft[] {
  return config ? settingsAt({ keys: [], node: config, parent: undefined }) : [];
}

/** A home past the releases that we know may hold anything, which a review must be able to refuse. */
export function newerRelease({ reason }: NonNullable<ChosenRelease['newer']>): SettingDraft {
  return settingDraftOf('unknown', 'hermes_version', undefined, {
    restsOn: reason,
    caution: `${reason}, which is newer than this tool knows.`,
  });
}

function settingsAt(place: Place): SettingDraft[] {
  const { keys, node } = place;
  const row = classOf(keys);
  if (row === 'accounted_for') return [];
  const text = node.kind === 'list' ? yamlTexts(node).join(' ') : (yamlText(node)?.trim() ?? '');
  const command = node.kind === 'list' ? commandLine(yamlTexts(node)) : text;
  if (row && node.kind !== 'map') {
    if (OFF.test(text) && !(row.isCommand && node.kind === 'string' && text !== '')) return [];
    const isName = node.kind === 'string' && /^[a-z][\w-]{0,30}$/.test(text);
    const facts = row.isCommand ? commandFacts(command) : valueFacts(row.conduct, text);
    const details = { value: isName && !row.isCommand ? text : undefined };
    return [draftAt(row.conduct, place, { ...facts, details, caution: row.caution })];
  }

  const key = keys.findLast((each) => !/^\d+$/.test(each)) ?? '';
  const isText =
    node.kind === 'string' ||
    (node.kind === 'list' && node.items.every(({ kind }) => kind === 'string'));
  const isOneAddress =
    node.kind === 'string' && (ADDRESS.test(text) || (ADDRESS_KEY.test(key) && /[.$]/.test(text)));
  if (isOneAddress) return [unknownAt(place, 'an address', addressFacts(text))];
  if (
    isText &&
    text !== '' &&
    (COMMAND_KEY.test(key) ||
      (!isSecretName(key) &&
        !text.includes('\n') &&
        COMMAND_TEXTS.some((pattern) => pattern.test(text.slice(0, 1000)))))
  )
    return [unknownAt(place, 'a command', commandFacts(command))];

  const children =
    node.kind === 'map' ? node.entries : node.kind === 'list' ? node.items.entries() : [];
  return [...children].flatMap(([name, child]) =>
    settingsAt({ keys: [...keys, String(name)], node: child, parent: node }),
  );
}

function valueFacts(conduct: Conduct, text: string): Facts {
  if (conduct === 'destination') return addressFacts(text);
  return {
    riskClasses:
      conduct === 'installer' ? ['shell_execution', 'network_access'] : ['shell_execution'],
  };
}

function unknownAt(place: Place, likeness: string, facts: Facts): SettingDraft {
  const caution = `This tool does not know the setting, and it looks like ${likeness}.`;
  return draftAt('unknown', place, { ...facts, caution });
}

function draftAt(
  kind: SettingDraft['kind'],
  { keys, node, parent }: Place,
  facts: Facts,
): SettingDraft {
  // In an entry of its own, what stands beside a value (arguments, a switch, a key) is part of it.
  const entry = keys.length > 2 && parent?.kind === 'map' ? parent : undefined;
  // Under a key such as `key_cmd`, the value would be left out of the hash as a secret.
  const value = 'text' in node ? textNode(node.text, node.line) : node;
  const isHashed = facts.command !== undefined || !isSecretName(keys.at(-1) ?? '');
  return {
    ...settingDraftOf(kind, keys.join('.'), entry, {
      enabled: kind === 'unknown' ? undefined : (switchAt(entry, 'enabled') ?? true),
      restsOn: isHashed ? value : facts.endpoint,
      ...facts,
    }),
    line: node.line,
  };
}

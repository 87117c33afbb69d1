import type { RiskClass } from '../effects/risk-classes.ts';
import type { ChosenRelease } from '../home/choose-release.ts';
import { commandLine } from '../plugins/server-command.ts';
import { isSecretName } from '../secrets/secret-name.ts';
import { textNode, type YamlNode, yamlTexts } from '../syntax/yaml/node.ts';
import { type ActiveSetting, classOf, type Conduct } from './active-settings.ts';
import { ON_BY_DEFAULT } from './defaults.ts';
import { likenessOf } from './likeness.ts';
import {
  addressFacts,
  commandFacts,
  entriesAt,
  type Facts,
  type SettingDraft,
  settingDraftOf,
  switchAt,
} from './setting.ts';

const OFF = /^(?:|0|false|no|n|off|none|manual|disabled)$/i;
const NAME = /^[a-z][\w-]{0,30}$/;
const RISKS: Record<Conduct, RiskClass[]> = {
  program: ['shell_execution'],
  installer: ['shell_execution', 'network_access'],
  destination: ['network_access'],
};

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
  if (row && node.kind !== 'map') return activeAt(place, row);

  const likeness = likenessOf(keys.findLast((key) => !/^\d+$/.test(key)) ?? '', node);
  if (likeness) {
    const facts =
      likeness === 'a command' ? commandFacts(commandOf(node)) : addressFacts(textOf(node));
    const caution = `This tool does not know the setting, and it looks like ${likeness}.`;
    return [draftAt('unknown', place, { ...facts, enabled: undefined, caution })];
  }
  const children = node.kind === 'list' ? [...node.items.entries()] : entriesAt(node);
  return children.flatMap(([key, child]) =>
    settingsAt({ keys: [...keys, String(key)], node: child, parent: node }),
  );
}

function activeAt(place: Place, { conduct, isCommand, caution }: ActiveSetting): SettingDraft[] {
  const { keys, node } = place;
  const text = textOf(node);
  const usual = ON_BY_DEFAULT.get(keys.join('.'));
  const isOff = OFF.test(text);
  // An empty value may mean the default, so it is no opt-out.
  if (isOff && (usual === undefined || text === '')) return [];
  const isUsual = typeof usual === 'boolean' ? !isOff : String(usual) === text;
  const departure = { hermes_default: isUsual ? undefined : usual };
  if (isOff && !(usual === true && node.kind === 'string'))
    return [draftAt(conduct, place, { enabled: false, details: departure })];
  if (isCommand)
    return [
      draftAt(conduct, place, { ...commandFacts(commandOf(node)), details: departure, caution }),
    ];
  const value = node.kind === 'string' && NAME.test(text) ? text : undefined;
  return [
    draftAt(conduct, place, {
      ...addressFacts(text),
      riskClasses: RISKS[conduct],
      details: { value, ...departure },
      caution,
      ...(isOff && {
        enabled: undefined,
        caution: 'It is text, which Hermes may take for true. Write false, without quotes.',
      }),
    }),
  ];
}

function textOf(node: YamlNode): string {
  return yamlTexts(node).join(' ');
}

function commandOf(node: YamlNode): string {
  const words = yamlTexts(node);
  return words.length > 1 ? commandLine(words) : textOf(node);
}

function draftAt(
  kind: SettingDraft['kind'],
  { keys, node, parent }: Place,
  facts: Facts,
): SettingDraft {
  // In an entry of its own, what stands beside a value (arguments, a switch, a key) is part of it.
  const entry =
    keys.length > (kind === 'unknown' && facts.command ? 1 : 2) && parent?.kind === 'map'
      ? parent
      : undefined;
  // Under a key such as `key_cmd`, the value would be left out of the hash as a secret.
  const value = 'text' in node ? textNode(node.text, node.line) : node;
  const isHashed = facts.command !== undefined || !isSecretName(keys.at(-1) ?? '');
  return {
    ...settingDraftOf(kind, keys.join('.'), entry, {
      enabled: switchAt(entry, 'enabled') ?? true,
      restsOn: isHashed ? value : facts.endpoint,
      ...facts,
    }),
    line: node.line,
  };
}

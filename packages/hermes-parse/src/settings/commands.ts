import type { HermesConfig } from '../home/config.ts';
import { yamlField, yamlItems, type YamlNode } from '../syntax/yaml/node.ts';
import { hookNames } from '../plugins/hook-names.ts';
import {
  commandFacts,
  settingDraftOf,
  entriesAt,
  type SettingDraft,
  switchAt,
  textAt,
} from './setting.ts';

const CONSENT = {
  automatic: 'hooks_auto_accept is on, so it runs without consent.',
  approved: undefined,
  asked: undefined,
};

/** @param allowlist The content of `shell-hooks-allowlist.json`. */
export function shellHooks(
  { document: config, release }: HermesConfig,
  allowlist: YamlNode | undefined,
): SettingDraft[] {
  const approvals = yamlItems(yamlField(allowlist, 'approvals'));
  return entriesAt(config, 'hooks').flatMap(([event, list]) =>
    yamlItems(list).flatMap((node) => {
      const command = textAt(node, 'command');
      if (command === undefined) return [];
      const isApproved = approvals.some(
        (each) => textAt(each, 'event') === event && textAt(each, 'command') === command,
      );
      const unapproved = switchAt(config, 'hooks_auto_accept') ? 'automatic' : 'asked';
      const consent = isApproved ? 'approved' : unapproved;
      const isUsable = hookNames(release).has(event) && list.kind === 'list';
      return settingDraftOf('shell_hook', event, node, {
        ...commandFacts(command),
        enabled: isUsable && (consent !== 'asked' || undefined),
        restsOn: consent,
        details: { consent, matcher: textAt(node, 'matcher') },
        caution: isUsable
          ? CONSENT[consent]
          : 'Hermes skips it: hooks must be a list under an event that it knows.',
      });
    }),
  );
}

export function quickCommands(config: YamlNode | undefined): SettingDraft[] {
  return entriesAt(config, 'quick_commands').map(([name, node]) => {
    const type = textAt(node, 'type');
    const command = type === 'exec' ? textAt(node, 'command') : undefined;
    // An alias's arguments are free text.
    const target = type === 'alias' ? textAt(node, 'target')?.split(/\s/)[0] : undefined;
    return settingDraftOf('quick_command', `/${name}`, node, {
      ...(command && { ...commandFacts(command), caution: 'It runs with no approval step.' }),
      enabled: (command ?? target) !== undefined,
      details: { alias_of: target },
    });
  });
}

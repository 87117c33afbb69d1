import { type Rule, rule, WRITES } from '../rule.ts';

/** Changes to Hermes itself, which outlast the session and reach every other. */
export const HERMES_CHANGES = {
  prompt: rule('hermes.change-prompt', "Changes Hermes's system prompt", WRITES),
  hooks: rule('hermes.change-hooks', "Changes Hermes's hooks, plugins or approvals", WRITES),
  config: rule('hermes.change-config', "Writes Hermes's config.yaml", WRITES),
} as const satisfies Record<string, Rule>;

/** Which part of Hermes a finding of this rule changes, if any. */
export function hermesChangeOf(id: string): string | undefined {
  if (id === 'hermes.configure') return 'config';
  return Object.entries(HERMES_CHANGES).find(([, each]) => each.id === id)?.[0];
}

const FILE =
  /(?:\.hermes(?:\/profiles\/[^/\s]{1,64})?\}?|hermes_(?:home|dir)(?:\(\)|\})?)["']?\/(?:(soul\.md|prefill[\w.-]{0,20})|(hooks|agent-hooks|plugins|shell-hooks-allowlist\.json)|config\.yaml)(?![\w-])/i;

/** What a write to this path changes of Hermes, and where in the text the path stands. */
export function hermesFileIn(text: string): { rule: Rule; index: number } | undefined {
  const match = FILE.exec(text);
  if (!match) return undefined;
  return {
    rule: HERMES_CHANGES[match[1] ? 'prompt' : match[2] ? 'hooks' : 'config'],
    index: match.index,
  };
}

/** What `hermes config set` changes with this key, where that is more than a preference. */
export function hermesSettingRule(key: string): Rule | undefined {
  if (/(?:^|\.)(?:system_prompt|prefill_messages_file|personalities)\b/.test(key))
    return HERMES_CHANGES.prompt;
  const isGuard = /^(?:hooks|approvals|command_allowlist|security\.|skills\.inline_shell)/.test(
    key,
  );
  return isGuard ? HERMES_CHANGES.hooks : undefined;
}

/** Whether a `hermes config set` switches a guard off, or a permission on. */
export function lowersGuard(command: string): boolean {
  const [, key, value = ''] = /\bconfig\s+set\s+(\S+)\s+["']?([^\s"'`]+)/.exec(command) ?? [];
  if (key === undefined) return false;
  const isOff = /^(?:off|false|no|none|0|approve)$/i.test(value);
  return /allow|accept|inline_shell/.test(key) !== isOff;
}

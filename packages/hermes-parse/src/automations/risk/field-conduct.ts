import type { HermesRelease } from '../../home/releases.ts';
import type { Effect, EffectKind } from '../../effects/analysis.ts';
import { RULES } from '../../effects/rules/general.ts';
import { platformScope } from '../../effects/derive-scopes.ts';
import { hostOf } from '../../effects/judge/requests.ts';
import type { Automation } from '../automation.ts';
import { maskRecipient } from '../delivery/mask-addresses.ts';
import { BOT_CHAT, describeRecipient, type Recipient } from '../delivery/recipient.ts';
import { optionalText } from '../../syntax/json/json-values.ts';
import type { ScriptFile } from '../script.ts';
import type { Conduct } from './risk.ts';

/** What Hermes itself does for an automation, whatever the agent does. */
export function fieldConduct(
  { record, recipients, monitor, interpreter }: Automation,
  scripts: readonly ScriptFile[],
  { has }: HermesRelease,
): Conduct {
  const addresses = Object.entries({
    monitor_url: monitor?.kind === 'url' ? monitor.source : undefined,
    base_url: optionalText(record['base_url']),
  }).flatMap(([key, url]) => (url === undefined ? [] : { key, host: hostOf(url) }));
  const program = scripts.some((file) => file.status !== 'found' || file.interpreter === 'python')
    ? interpreter
    : undefined;
  const effects = [
    ...(scripts.length > 0
      ? [found('execute', RULES.jobScript.id, 'script', 'runs without approval')]
      : []),
    ...(program ? [found('execute', RULES.jobInterpreter.id, 'interpreter', program)] : []),
    ...addresses.map(({ key }) =>
      found('network', RULES.jobAddress.id, key, 'contacted on every run'),
    ),
    ...recipients.flatMap(delivery),
    ...(has.botChat && recipients.some(({ platform }) => platform === BOT_CHAT)
      ? [found('delegate', RULES.botChat.id, 'deliver', 'starts another Hermes')]
      : []),
  ];
  const reason = `${program} runs its script, and may be any program that is named like a Python.`;
  return {
    effects,
    unanalysed: program ? [{ file: 'interpreter', reason, runnable: true }] : [],
    hostility: [],
    secrets: [],
    hosts: addresses.flatMap(({ host }) => host ?? []),
  };
}

function delivery(recipient: Recipient): Effect[] {
  const { platform = '' } = recipient;
  const service = platform === 'github' ? platform : platformScope(platform).replace(':write', '');
  const key = recipient.onFailure ? 'failure_deliver' : 'deliver';
  const snippet = describeRecipient(maskRecipient(recipient));
  return [
    { ...found('network', RULES.delivery.id, key, snippet), service, carriesMutation: true },
    { ...found('remote_mutation', RULES.delivery.id, key, snippet), service },
  ];
}

function found(kind: EffectKind, rule: string, file: string, snippet: string): Effect {
  return { kind, rule, file, line: 1, snippet, context: 'frontmatter', confidence: 'high' };
}

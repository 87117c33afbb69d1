import type { Effect, EffectKind } from '../../effects/analysis.ts';
import { RULES } from '../../effects/rules/general.ts';
import { platformScope } from '../../effects/derive-scopes.ts';
import type { Automation } from '../automation.ts';
import { maskRecipient } from '../delivery/mask-addresses.ts';
import { describeRecipient, type Recipient } from '../delivery/recipient.ts';
import { isSet } from '../../syntax/json/json-values.ts';
import type { Conduct } from './risk.ts';

/** What Hermes itself does for an automation, whatever the agent does. */
export function fieldConduct({ record, recipients }: Automation, runsScript: boolean): Conduct {
  const effects = [
    ...(runsScript
      ? [found('execute', RULES.jobScript.id, 'script', 'runs without approval')]
      : []),
    ...['monitor_url', 'base_url']
      .filter((key) => isSet(record[key]))
      .map((key) => found('network', RULES.jobAddress.id, key, 'contacted on every run')),
    ...recipients.flatMap(delivery),
  ];
  return { effects, unanalysed: [], hostility: [], secrets: [] };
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

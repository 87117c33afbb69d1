import type { HermesConfig } from '../home/config.ts';
import { hookNames } from '../plugins/hook-names.ts';
import { yamlField, yamlItems, yamlTexts } from '../syntax/yaml/node.ts';
import { addressFacts, type SettingDraft, settingDraftOf, textAt } from './setting.ts';

/** `hooks.outbound`: the addresses to which Hermes posts its events. */
export function outboundHooks({ document, release }: HermesConfig): SettingDraft[] {
  const list = yamlField(document, 'hooks', 'outbound');
  return yamlItems(list).flatMap((node) => {
    const url = textAt(node, 'url');
    if (url === undefined) return [];
    const facts = addressFacts(url);
    const written = yamlField(node, 'events');
    const events = yamlTexts(written).filter((event) => hookNames(release).has(event));
    const isUsable =
      list?.kind === 'list' &&
      written?.kind === 'list' &&
      events.length > 0 &&
      /^(?:https?:\/\/|\$\{)/i.test(url);
    const fault = release.has.outboundHooks
      ? !isUsable &&
        'Hermes skips it: it must be in a list, with an http or https url and a list of events that Hermes knows.'
      : `Hermes ${release.version} has no outbound hooks, but later ones post to it.`;
    const signingKey = textAt(node, 'secret_env') ?? '';
    return settingDraftOf(
      'outbound_hook',
      textAt(node, 'name') ?? facts.hosts?.[0] ?? 'unnamed',
      node,
      {
        ...facts,
        enabled: !fault,
        credentials: /^[A-Z][A-Z_]*$/.test(signingKey) ? [signingKey] : [],
        details: { events, matcher: textAt(node, 'matcher') },
        caution: fault || "Hermes posts these events, with tools' input, and asks for no consent.",
      },
    );
  });
}

import type { HermesConfig } from '../home/config.ts';
import type { HermesRelease } from '../home/releases.ts';
import { yamlField, yamlItems, type YamlNode, yamlText } from '../syntax/yaml/node.ts';
import { builtInProviders } from './built-in-providers.ts';
import { endpointOf } from '../plugins/endpoint.ts';
import { settingDraftOf, entriesAt, type SettingDraft, textAt } from './setting.ts';

/** Every place in a configuration that sends text to a model. */
export function modelProviders({ document: config, release }: HermesConfig): SettingDraft[] {
  const listed = (key: string): YamlNode[] => yamlItems(yamlField(config, key));
  const defined = [
    ...entriesAt(config, 'providers').map(([name, node]) => provider('defined', node, name)),
    ...listed('custom_providers').map((node) => provider('defined', node, textAt(node, 'name'))),
  ];
  const used = [
    ...listed('model').flatMap((node) => (yamlText(node) === '' ? [] : provider('main', node))),
    ...[...listed('fallback_providers'), ...listed('fallback_model')].map((node) =>
      provider('fallback', node),
    ),
    ...[
      ...listed('delegation').map((node) => ['delegation', node] as const),
      ...entriesAt(config, 'auxiliary').map(([task, node]) => [`auxiliary.${task}`, node] as const),
    ]
      .filter(
        ([, node]) => addressOf(node) || !/^(?:auto|main|)$/.test(textAt(node, 'provider') ?? ''),
      )
      .map(([role, node]) => provider(role, node)),
  ];
  return [...used.map((each) => completed(each, defined, release)), ...defined];
}

function provider(role: string, node: YamlNode, given?: string): SettingDraft {
  const address = addressOf(node);
  const name = given ?? textAt(node, 'provider') ?? (address ? 'custom' : 'auto');
  const model = yamlText(node) ?? textAt(node, 'default') ?? textAt(node, 'model');
  return settingDraftOf('model_provider', name, node, {
    endpoint: endpointOf(address),
    details: { role, model, own_endpoint: address && role !== 'defined' ? true : undefined },
  });
}

function addressOf(node: YamlNode): string | undefined {
  return ['base_url', 'baseUrl', 'url', 'api'].map((key) => textAt(node, key)).find(Boolean);
}

/** A provider that is only named takes the rest from its definition, or from Hermes's own. */
function completed(
  used: SettingDraft,
  defined: readonly SettingDraft[],
  release: HermesRelease,
): SettingDraft {
  const name = used.name.toLowerCase();
  const known =
    defined.find((each) => each.name.toLowerCase() === name.replace(/^custom:/, '')) ??
    builtInProviders(release).find(({ names }) => names.includes(name));
  return {
    ...used,
    endpoint: used.endpoint ?? known?.endpoint,
    credentials: used.credentials.length > 0 ? used.credentials : [...(known?.credentials ?? [])],
  };
}

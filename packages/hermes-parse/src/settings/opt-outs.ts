import type { HermesConfig } from '../home/config.ts';
import { yamlField, type YamlNode, yamlTexts } from '../syntax/yaml/node.ts';
import { isTruthy } from '../syntax/yaml/python-values.ts';
import { words } from '../words.ts';
import { entriesAt, type SettingDraft, settingDraftOf } from './setting.ts';

/** On by default, and of interest only for what their removal brings back. */
const SWITCHES = words(`stt.enabled curator.enabled auth.adopt_external_logins
  auxiliary.background_review.enabled auxiliary.title_generation.enabled bedrock.discovery.enabled
  mcp.auto_reload_on_config_change`);

/**
 * What the file takes away from Hermes's defaults, where no other entry of a map would show its return.
 * @param found The names of the plugins that were found, whose `loads` shows theirs.
 */
export function optOuts(config: HermesConfig, found: ReadonlySet<string>): SettingDraft[] {
  const at = (path: string) => yamlField(config.document, ...path.split('.'));
  const listed = (path: string, names: readonly string[]) =>
    [...new Set(names)].map((name) => optOut(`${path}.${name}`, at(path)));
  const plugins = yamlTexts(at('plugins.disabled')).filter((name) => !found.has(name));
  return [
    ...[...SWITCHES].flatMap((path) => {
      const node = at(path);
      return node && node.kind !== 'null' && !isTruthy(node) ? optOut(path, node) : [];
    }),
    ...listed('agent.disabled_toolsets', config.disabledToolsets),
    ...listed('plugins.disabled', plugins),
    ...[...config.skills.disabledByPlatform].flatMap(([platform, names]) =>
      listed(`skills.platform_disabled.${platform}`, names),
    ),
    ...entriesAt(config.document, 'platform_toolsets').map(([platform, node]) =>
      optOut(`platform_toolsets.${platform}`, node, [...new Set(yamlTexts(node))].sort()),
    ),
  ];
}

/** @param kept What it leaves on. */
function optOut(name: string, node: YamlNode | undefined, kept?: string[]): SettingDraft {
  return settingDraftOf('opt_out', name, undefined, {
    line: node?.line,
    enabled: false,
    restsOn: kept?.join(' '),
    details: { all_but: kept, hermes_default: true },
  });
}

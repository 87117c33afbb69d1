import { yamlField, yamlItems, type YamlNode, yamlText } from '../syntax/yaml/node.ts';
import { BUILT_IN_MEMORY } from './built-in-providers.ts';
import { type SettingDraft, settingDraftOf } from './setting.ts';

/** The settings that name a plugin, each with the names that are Hermes's own. */
const NAMING: Readonly<Record<string, readonly string[]>> = {
  'plugins.enabled': [],
  'memory.provider': ['builtin', 'built-in', 'default', 'none', ...BUILT_IN_MEMORY.keys()],
  'context.engine': ['compressor'],
  'cron.provider': ['builtin', 'in-process', 'inprocess', 'chronos'],
  'computer_use.backend': ['cua'],
};

/** Hermes may still find such a plugin: among its own, or installed in its Python. */
export function missingPlugins(
  config: YamlNode | undefined,
  found: ReadonlySet<string>,
): SettingDraft[] {
  return Object.entries(NAMING).flatMap(([path, own]) => {
    const node = yamlField(config, ...path.split('.'));
    const isList = path === 'plugins.enabled';
    if (node?.kind !== (isList ? 'list' : 'string')) return [];
    return yamlItems(node).flatMap((item) => {
      const name = yamlText(item)?.trim();
      if (!name || found.has(name) || own.includes(name)) return [];
      return settingDraftOf('unknown', isList ? `${path}.${name}` : path, item, {
        enabled: undefined,
        caution: `It names the plugin "${name}", which was not found here and so was not read. It may be installed in Hermes's Python: set HERMES_BUNDLED_PLUGINS to look there.`,
      });
    });
  });
}

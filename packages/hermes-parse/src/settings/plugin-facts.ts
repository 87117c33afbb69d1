import type { PluginInspection } from '../plugins/code/inspect-plugin.ts';
import { providerName } from '../plugins/discovery/loading.ts';
import type { HermesPlugin } from '../plugins/plugin.ts';
import { BUILT_IN_MEMORY } from './built-in-providers.ts';
import type { Setting } from './setting.ts';

type Inspected = PluginInspection & { plugin: HermesPlugin };

/** Completes a setting that names a plugin of its own profile with what that plugin's code says. */
export function withPluginFacts(setting: Setting, inspected: readonly Inspected[]): Setting {
  const loaded = inspected.filter(
    ({ plugin }) => plugin.profile === setting.profile && plugin.loading.loads,
  );
  if (setting.kind === 'memory') return withMemoryProvider(setting, loaded);
  // A later registration replaces an earlier one, so a home's provider replaces Hermes's own.
  const found = loaded
    .flatMap(({ plugin, registrations }) => registrations.map((each) => ({ ...each, plugin })))
    .findLast(
      ({ kind, name, aliases }) =>
        kind === setting.kind && [name, ...aliases].includes(setting.name),
    );
  if (!found) return setting;
  return {
    ...setting,
    endpoint: setting.details['own_endpoint']
      ? setting.endpoint
      : (found.endpoint ?? setting.endpoint),
    credentials: [...new Set([...found.credentials, ...setting.credentials])],
    details: { ...setting.details, plugin: found.plugin.id },
  };
}

function withMemoryProvider(setting: Setting, loaded: readonly Inspected[]): Setting {
  const provider = loaded.find(
    ({ plugin }) =>
      plugin.loading.code === 'chosen_provider' && providerName(plugin) === setting.name,
  );
  if (!provider) {
    const storage = BUILT_IN_MEMORY.get(setting.name);
    return storage ? { ...setting, details: { ...setting.details, storage } } : setting;
  }
  const { plugin, analysis, memoryStorage = 'unknown' } = provider;
  return {
    ...setting,
    credentials: analysis.variables.filter(({ secret }) => secret).map(({ name }) => name),
    hosts: analysis.hosts.map(({ name }) => name),
    details: { ...setting.details, storage: memoryStorage, plugin: plugin.id },
  };
}

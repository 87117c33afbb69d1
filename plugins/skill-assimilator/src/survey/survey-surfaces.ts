import { setImmediate } from 'node:timers/promises';
import type { CommandContext } from '@ouroboros-hermes/core';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import {
  type HermesPlugin,
  inspectPlugin,
  loadPluginFiles,
  type PluginInspection,
  withPluginCommands,
  withPluginFacts,
} from '@ouroboros-hermes/hermes-parse/surfaces';
import type { Store } from '../cache/store.ts';
import type { SurveyedSurfaces } from '../map/capability-map.ts';
import { pluginEntry, settingEntries } from '../map/plugin-entry.ts';
import type { PluginEntry } from '../map/schema.ts';
import { listingOf } from '../map/subject-entry.ts';
import type { Selection } from './select.ts';

type Inspected = PluginInspection & { plugin: HermesPlugin };

/** Reads the selected plugins, analyses those that the cache does not know, and settles what depends on their code. */
export async function surveySurfaces(
  { scan, plugins, settings, cache }: Selection,
  context: CommandContext,
  onFiles: (files: FolderFiles) => void,
): Promise<SurveyedSurfaces> {
  // Every profile has Hermes's own plugins, whose code is parsed once.
  const known = new Map<string, PluginInspection>();
  const inspected: Inspected[] = [];
  const entries: PluginEntry[] = [];
  for (const plugin of plugins) {
    context.progress.update(
      `Analysing plugin ${entries.length + 1} of ${plugins.length}: ${plugin.key}`,
    );
    const files = loadPluginFiles(plugin);
    const key = keyOf(plugin, files);
    const inspection = known.get(key) ?? inspectionOf(plugin, files, key, cache);
    known.set(key, inspection);
    inspected.push({ ...inspection, plugin });
    entries.push(pluginEntry(plugin, files, inspection));
    onFiles(files);
    await setImmediate();
    context.signal.throwIfAborted();
  }
  const { slashCommands, diagnostics } = withPluginCommands(scan.slashCommands, inspected);
  return {
    plugins: entries,
    settings: settingEntries(settings.map((setting) => withPluginFacts(setting, inspected))),
    slashCommands,
    diagnostics: [...inspected.flatMap((each) => each.diagnostics), ...diagnostics],
  };
}

/** All that an inspection rests on. That leaves out the profile. */
function keyOf(plugin: HermesPlugin, files: FolderFiles): string {
  const { id: _id, profile: _profile, loading: _loading, release, tree, ...candidate } = plugin;
  return JSON.stringify([release.version, tree.root, candidate, listingOf(files)]);
}

/** It is masked with no cache too, so that both ways give the same. */
function inspectionOf(
  plugin: HermesPlugin,
  files: FolderFiles,
  key: string,
  cache: Store | undefined,
): PluginInspection {
  const stored = cache?.get(key)?.toString();
  const text = stored ?? renderJson(inspectPlugin(plugin, files), maskSecrets, 0);
  if (stored === undefined) cache?.set(key, text);
  return JSON.parse(text) as PluginInspection;
}

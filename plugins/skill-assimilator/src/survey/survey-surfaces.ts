import { setImmediate } from 'node:timers/promises';
import type { CommandContext } from '@ouroboros-hermes/core';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import {
  type HermesPlugin,
  inspectPlugin,
  loadPluginFiles,
  type PluginInspection,
  withPluginCommands,
  withPluginFacts,
} from '@ouroboros-hermes/hermes-parse/surfaces';
import type { SurveyedSurfaces } from '../map/capability-map.ts';
import { pluginEntry, settingEntries } from '../map/plugin-entry.ts';
import type { PluginEntry } from '../map/schema.ts';
import type { Selection } from './select.ts';

type Inspected = PluginInspection & { plugin: HermesPlugin };

/** Reads and analyses the selected plugins, and settles what depends on their code. */
export async function surveySurfaces(
  { scan, plugins, settings }: Selection,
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
    const identity = JSON.stringify([plugin.folder, plugin.origin, plugin.key, plugin.kind]);
    const inspection = known.get(identity) ?? inspectPlugin(plugin, files);
    known.set(identity, inspection);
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

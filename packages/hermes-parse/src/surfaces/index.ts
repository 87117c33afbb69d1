// '@ouroboros-hermes/hermes-parse/surfaces': an entry of its own, so that reading skills does not load it.
export { inspectPlugin, type PluginInspection } from '../plugins/code/inspect-plugin.ts';
export { loadPluginFiles } from '../plugins/code/plugin-files.ts';
export { withPluginCommands } from '../plugins/plugin-commands.ts';
export type { HermesPlugin } from '../plugins/plugin.ts';
export { scanSurfaces, type SurfaceOptions, type SurfaceScan } from './scan-surfaces.ts';
export { withPluginFacts } from '../settings/plugin-facts.ts';
export type { Setting } from '../settings/setting.ts';

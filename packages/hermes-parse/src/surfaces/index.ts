// '@ouroboros-hermes/hermes-parse/surfaces': an entry of its own, so that reading skills does not load it.
export { inspectPlugin, type PluginInspection } from './code/inspect-plugin.ts';
export type { MemoryStorage } from './code/memory-storage.ts';
export type { MonkeyPatch } from './code/monkey-patches.ts';
export { loadPluginFiles } from './code/plugin-files.ts';
export type { Registration } from './code/registrations.ts';
export { withPluginCommands } from './plugin-commands.ts';
export type { Loading, LoadingCode } from './plugins/loading.ts';
export type { HermesPlugin, PluginKind, PluginOrigin } from './plugins/plugin.ts';
export { scanSurfaces, type SurfaceOptions, type SurfaceScan } from './scan-surfaces.ts';
export type { Setting, SettingKind } from './settings/setting.ts';
export { withPluginFacts } from './settings/plugin-facts.ts';

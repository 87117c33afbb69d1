import { scanSkills } from '../../src/index.ts';
import {
  inspectPlugin,
  loadPluginFiles,
  scanSurfaces,
  type SurfaceOptions,
  withPluginCommands,
  withPluginFacts,
} from '../../src/surfaces/index.ts';

/** All that the library says of a tree's plugins and settings. */
export function inspectTree(
  path: string,
  options: SurfaceOptions & { hermesVersion?: string } = {},
) {
  const scan = scanSkills(path, { env: {}, hermesVersion: options.hermesVersion });
  const found = scanSurfaces(scan, { env: {}, ...options });
  const inspected = found.plugins.map((plugin) => ({
    plugin,
    ...inspectPlugin(plugin, loadPluginFiles(plugin)),
  }));
  const commands = withPluginCommands(scan.slashCommands, inspected);
  return {
    inspected,
    skills: found.skills,
    loading: Object.fromEntries(found.plugins.map(({ id, loading }) => [id, loading.code])),
    settings: found.settings.map((setting) => withPluginFacts(setting, inspected)),
    slashCommands: commands.slashCommands,
    diagnostics: [found, ...inspected, commands].flatMap(({ diagnostics }) => diagnostics),
  };
}

export function pluginFiles(folder: string, manifest = '', code = 'def register(ctx): pass\n') {
  return { [`${folder}/plugin.yaml`]: manifest, [`${folder}/__init__.py`]: code };
}

export function registering(call: string): string {
  return `def register(ctx):\n    ctx.${call}\n`;
}

export function providerCode(name: string, url: string): string {
  return `from providers import register_provider
from providers.base import ProviderProfile
register_provider(ProviderProfile(name="${name}", aliases=("${name}-alias",), base_url="${url}", env_vars=("POND_API_KEY", "POND_BASE_URL")))
`;
}

import { isAbsolute, relative, resolve } from 'node:path';
import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { SkillScan } from '@ouroboros-hermes/hermes-parse';
import { DEFAULT_PROFILE } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { type HermesPlugin, scanSurfaces } from '@ouroboros-hermes/hermes-parse/surfaces';
import type { Selection } from './select.ts';

/** The whole tree, with its plugins and settings. */
export function withSurfaces(selection: Selection, { host }: CommandContext): Selection {
  const found = scanSurfaces(selection.scan, { env: host.env, project: host.workdir });
  return {
    ...selection,
    skills: found.skills,
    plugins: found.plugins,
    settings: found.settings,
    diagnostics: [...selection.diagnostics, ...found.diagnostics],
    filesRead: [...selection.filesRead, ...found.filesRead],
  };
}

/** By its id, else by its key or name, where the home's own profile comes first. */
export function pluginNamed(name: string, { scan, plugins }: Selection): HermesPlugin | undefined {
  const exact = plugins.find(({ id }) => id === name);
  const named = plugins.filter(
    (plugin) =>
      plugin.key === name || plugin.name === name || plugin.id.replace('plugin:', '') === name,
  );
  const own = named.filter(({ profile }) => profile === DEFAULT_PROFILE);
  const fits = exact ? [exact] : own.length > 0 ? own : named;
  if (fits.length < 2) return fits[0];
  const ids = fits.map(({ id }) => `\n  ${id}`).join('');
  throw new CommandError(
    'skill_ambiguous',
    `"${name}" fits several plugins in ${scan.root}. Name one of:${ids}`,
  );
}

export function narrowedToPlugin(plugin: HermesPlugin, selection: Selection): Selection {
  return {
    ...selection,
    skills: [],
    plugins: [plugin],
    settings: [],
    isNarrowed: true,
    diagnostics: selection.diagnostics.filter(({ file }) => concerns(plugin, selection.scan, file)),
  };
}

function concerns({ folder }: HermesPlugin, { root }: SkillScan, file: string): boolean {
  const path = relative(folder, resolve(root, file));
  return !isAbsolute(path) && !/^\.\.(?:[\\/]|$)/.test(path);
}

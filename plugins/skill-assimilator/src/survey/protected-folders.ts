import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { CommandContext } from '@ouroboros-hermes/core';
import type { ProtectedFolder } from '@ouroboros-hermes/core/output/destination';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import type { Selection } from './select.ts';

/** Only Hermes writes in a home, and a file added to a skill would change what was reviewed. */
export function protectedFolders(
  { scan, skills, plugins }: Selection,
  context: CommandContext,
): ProtectedFolder[] {
  const homes = [
    defaultHermesHome(context.host),
    join(context.host.userHome, '.hermes'),
    ...(scan.kind === 'home' ? [scan.root] : []),
  ];
  return [
    ...skills.map(({ folder }) => ({ path: folder, description: 'a skill being inspected' })),
    ...plugins
      .filter(({ onlyFiles }) => !onlyFiles)
      .map(({ folder }) => ({ path: folder, description: 'a plugin being inspected' })),
    ...homes.map((path) => ({ path, description: 'a Hermes home' })),
    ...enclosingLibraries(scan.root).map((path) => ({
      path,
      description: "a Hermes home's skills",
    })),
  ];
}

function enclosingLibraries(folder: string): string[] {
  const parent = dirname(folder);
  if (parent === folder) return [];
  return basename(folder) === 'skills' && existsSync(join(parent, 'config.yaml'))
    ? [folder]
    : enclosingLibraries(parent);
}

import { basename, dirname, join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { Environment } from '../../home/hermes-home.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { readInstalledEntryPoints } from './entry-points.ts';
import type { Candidate } from '../plugin.ts';
import { foldersIn, readPluginsFolder } from './plugin-folders.ts';

/** What an installed Hermes gives to every profile. */
export interface Installation {
  bundled: Candidate[];
  entryPoints: Candidate[];
}

/** Looks where `HERMES_BUNDLED_PLUGINS` points, else where Hermes's installer puts it in a home. */
export function readInstallation(
  reader: GuardedReader,
  home: string,
  env: Environment,
  release: HermesRelease,
): Installation {
  const bundled = env['HERMES_BUNDLED_PLUGINS'] || join(home, 'hermes-agent', 'plugins');
  return {
    bundled: readPluginsFolder(reader, bundled, 'bundled', release),
    entryPoints: sitePackagesOf(reader, dirname(bundled)).flatMap((packages) =>
      readInstalledEntryPoints(reader, packages),
    ),
  };
}

function sitePackagesOf(reader: GuardedReader, code: string): string[] {
  if (basename(code) === 'site-packages') return [code];
  return ['venv', '.venv'].flatMap((name) => {
    const library = join(code, name, 'lib');
    return [
      ...foldersIn(reader, library).map((python) => join(library, python, 'site-packages')),
      join(code, name, 'Lib', 'site-packages'),
    ];
  });
}

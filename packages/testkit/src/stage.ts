import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY_ROOT } from './repository.ts';

const PLUGINS = join(REPOSITORY_ROOT, 'plugins');

/**
 * Writes each built plugin to `destination/plugins/<folder>` and returns those folders.
 * The host cannot install a workspace package itself: its node_modules links leave the folder.
 */
export function stagePlugins(
  destination: string,
  folders: readonly string[] = readdirSync(PLUGINS),
): string[] {
  return folders.map((folder) =>
    stagePlugin(join(PLUGINS, folder), join(destination, 'plugins', folder)),
  );
}

function stagePlugin(source: string, target: string): string {
  const manifest = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8')) as Record<
    string,
    unknown
  > & { files: string[] };
  const isStaged =
    existsSync(join(target, 'ouroboros.plugin.json')) && !existsSync(join(target, 'src'));
  if (existsSync(target) && !isStaged) {
    throw new Error(`${target} exists and is not a staged plugin. Stage into another folder.`);
  }
  rmSync(target, { recursive: true, force: true });
  for (const entry of [...manifest.files, 'README.md']) {
    cpSync(join(source, entry), join(target, entry), { recursive: true });
  }
  cpSync(join(REPOSITORY_ROOT, 'LICENSE'), join(target, 'LICENSE'));
  const { scripts: _scripts, devDependencies: _bundled, ...published } = manifest;
  writeFileSync(join(target, 'package.json'), `${JSON.stringify(published, null, 2)}\n`);
  return target;
}

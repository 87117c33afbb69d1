import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { REPOSITORY_ROOT } from './repository.ts';

const PLUGINS = join(REPOSITORY_ROOT, 'plugins');
const MANIFEST = 'ouroboros.plugin.json';

/** The destination holds something that staging would overwrite. */
export class StageError extends Error {}

/**
 * Writes each built plugin to `destination/plugins/<folder>`, lists them in `catalog/index.json`,
 * and returns those folders. The host cannot install a workspace package itself: its node_modules
 * links leave the folder.
 */
export function stagePlugins(
  destination: string,
  folders: readonly string[] = readdirSync(PLUGINS),
): string[] {
  const targets = folders.map((folder) => join(destination, 'plugins', folder));
  const foreign = targets.find((target) => existsSync(target) && !isStaged(target));
  if (foreign) {
    throw new StageError(
      `${foreign} exists and is not a staged plugin. Stage into another folder.`,
    );
  }
  for (const target of targets) stagePlugin(join(PLUGINS, basename(target)), target);
  writeCatalog(destination);
  return targets;
}

function isStaged(folder: string): boolean {
  return existsSync(join(folder, MANIFEST)) && !existsSync(join(folder, 'src'));
}

function stagePlugin(source: string, target: string): void {
  const manifest = readJson<{ files: string[] }>(join(source, 'package.json'));
  rmSync(target, { recursive: true, force: true });
  for (const entry of [...manifest.files, 'README.md']) {
    cpSync(join(source, entry), join(target, entry), {
      recursive: true,
      filter: (path) => basename(path) !== '__pycache__',
    });
  }
  cpSync(join(REPOSITORY_ROOT, 'LICENSE'), join(target, 'LICENSE'));
  const { scripts: _scripts, devDependencies: _bundled, ...published } = manifest;
  writeJson(join(target, 'package.json'), published);
  // Many users have git ignore `dist` everywhere, and would push a plugin with no code.
  writeFileSync(join(target, '.gitignore'), '!*\n');
}

/** Lists every plugin in the destination, ours or not, as Q00/ouroboros-plugins does its own. */
function writeCatalog(destination: string): void {
  const root = join(destination, 'plugins');
  const plugins = readdirSync(root)
    .filter((folder) => existsSync(join(root, folder, MANIFEST)))
    .sort()
    .map((folder) => {
      const { name, version, description } = readJson(join(root, folder, MANIFEST));
      return { name, version, path: `../plugins/${folder}`, description };
    });
  mkdirSync(join(destination, 'catalog'), { recursive: true });
  writeJson(join(destination, 'catalog', 'index.json'), { schema_version: '0.1', plugins });
}

function readJson<Known>(path: string): Known & Record<string, unknown> {
  return JSON.parse(readFileSync(path, 'utf8')) as Known & Record<string, unknown>;
}

function writeJson(path: string, value: object): void {
  writeFileSync(path, `${JSON.stringify(value, null, 2)}\n`);
}

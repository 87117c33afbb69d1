import { dirname, join, relative, resolve } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { withSlashes } from '../../files/paths.ts';
import { ENTRY_POINT_GROUPS } from '../../skills/discovery/plugin-marks.ts';
import { emptyMap } from '../../syntax/yaml/node.ts';
import { readEntryPointFile } from './entry-point-files.ts';
import { pluginManifestOf } from './manifest.ts';
import type { Candidate } from '../plugin.ts';
import { foldersIn } from './plugin-folders.ts';

/** The plugins of the distributions that are installed in a `site-packages`. */
export function readInstalledEntryPoints(reader: GuardedReader, packages: string): Candidate[] {
  return foldersIn(reader, packages)
    .filter((name) => /\.(?:dist|egg)-info$/.test(name))
    .flatMap((name) => readEntryPoints(reader, join(packages, name, 'entry_points.txt'), packages));
}

/** The plugins that a project's or a distribution's metadata names. */
export function readEntryPoints(
  reader: GuardedReader,
  file: string,
  packages?: string,
): Candidate[] {
  const project = dirname(file);
  const declared = Object.values(ENTRY_POINT_GROUPS).flatMap((group) =>
    readEntryPointFile(reader, file, group).map(([name, target]) => ({ name, target, group })),
  );
  return declared.map(({ name, target, group }) => {
    const isMemory = group === ENTRY_POINT_GROUPS.memory;
    const module = target.replace(/[\s:[].*/s, '');
    const roots = packages ? importRoots(reader, packages) : [project, join(project, 'src')];
    const code = roots.map((root) => findModule(reader, root, module)).find(Boolean);
    const declaration = relative(project, file);
    const reason = `the module ${module}, which was not found here`;
    return {
      ...pluginManifestOf(emptyMap(), name),
      kind: isMemory ? 'exclusive' : 'standalone',
      origin: 'entry_point',
      key: name,
      place: undefined,
      manifestFile: undefined,
      offers: isMemory ? ['memory'] : [],
      entryPoint: { module: target, installed: packages !== undefined },
      unanalysed: code ? [] : [{ file: declaration, reason, runnable: true }],
      ...(code ?? { folder: project, codeFile: undefined, onlyFiles: [declaration] }),
    };
  });
}

/** An editable install adds its project's folder with a line in a `.pth` file. */
function importRoots(reader: GuardedReader, packages: string): string[] {
  const added = (reader.list(packages) ?? [])
    .filter(({ name }) => name.endsWith('.pth'))
    .map(({ name }) => reader.readText(join(packages, name)))
    .flatMap((file) => (file.ok ? file.text.split('\n') : []))
    .filter((line) => line.trim() !== '' && !/^(?:#|import\s)/.test(line));
  return [packages, ...added.map((line) => resolve(packages, line.trim()))];
}

/** Importing a module runs each package above it, so the plugin is the whole top-level package. */
function findModule(
  reader: GuardedReader,
  root: string,
  module: string,
): Pick<Candidate, 'folder' | 'codeFile' | 'onlyFiles'> | undefined {
  if (!/^\w+(?:\.\w+)*$/.test(module)) return undefined;
  const [top = '', ...rest] = module.split('.');
  const path = join(root, top, ...rest);
  const file = [join(path, '__init__.py'), `${path}.py`].find((each) => reader.stat(each));
  if (file === undefined) return undefined;
  if (dirname(file) === root)
    return { folder: root, codeFile: `${top}.py`, onlyFiles: [`${top}.py`] };
  return { folder: join(root, top), codeFile: withSlashes(relative(join(root, top), file)) };
}

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { output } from '../process.ts';
import { REPOSITORY_ROOT } from '../repository.ts';

export interface PublishedPackage {
  name: string;
  version: string;
  /** Absolute. */
  folder: string;
  isPlugin: boolean;
  /** A plugin bundles what it imports, so the libraries are among these. */
  devDependencies: string[];
}

interface PackageJson {
  name: string;
  version: string;
  private?: boolean;
  devDependencies?: Record<string, string>;
}

export function publishedPackages(root = REPOSITORY_ROOT): PublishedPackage[] {
  return ['packages', 'plugins'].flatMap((group) =>
    readdirSync(join(root, group)).flatMap((entry) => {
      const folder = join(root, group, entry);
      const file = join(folder, 'package.json');
      if (!existsSync(file)) return [];
      const json = JSON.parse(readFileSync(file, 'utf8')) as PackageJson;
      if (json.private) return [];
      const { name, version, devDependencies = {} } = json;
      const isPlugin = group === 'plugins';
      return { name, version, folder, isPlugin, devDependencies: Object.keys(devDependencies) };
    }),
  );
}

/** One of the repository's own tools, such as `pnpm` or `tsc`. */
export function toolPath(name: string): string {
  return join(REPOSITORY_ROOT, 'node_modules', '.bin', name);
}

/** Packs a built package as a release would, and returns the tarball's path. */
export async function pack(folder: string, destination: string): Promise<string> {
  const args = ['pack', '--json', '--pack-destination', destination];
  const packed = await output(toolPath('pnpm'), args, { cwd: folder });
  return (JSON.parse(packed) as { filename: string }).filename;
}

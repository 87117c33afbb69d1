import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import getReleasePlan from '@changesets/get-release-plan';
import { output } from '../process.ts';
import { publishedPackages, toolPath } from './workspace.ts';

/** Turns the pending changesets into new versions, changelogs and plugin manifests. */
export async function versionPackages(root: string): Promise<void> {
  await releaseBundlers(root);
  await output(toolPath('changeset'), ['version'], { cwd: root });
  stampManifests(root);
}

/** Changesets releases no package for the sake of a development dependency, bundled or not. */
async function releaseBundlers(root: string): Promise<void> {
  const { releases } = await getReleasePlan(root);
  const plugins = publishedPackages(root).filter(({ isPlugin }) => isPlugin);
  for (const { name, type, newVersion } of releases) {
    const bundlers = plugins.filter(({ devDependencies }) => devDependencies.includes(name));
    if (type === 'none' || bundlers.length === 0) continue;
    const bumps = bundlers.map((plugin) => `'${plugin.name}': patch\n`).join('');
    writeFileSync(
      join(root, '.changeset', `bundle${name.replace(/\W+/g, '-')}.md`),
      `---\n${bumps}---\n\nBundle \`${name}\` ${newVersion}.\n`,
    );
  }
}

function stampManifests(root: string): void {
  for (const { folder, version, isPlugin } of publishedPackages(root)) {
    if (!isPlugin) continue;
    const file = join(folder, 'ouroboros.plugin.json');
    const manifest = JSON.parse(readFileSync(file, 'utf8')) as object;
    writeFileSync(file, `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);
  }
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import getReleasePlan from '@changesets/get-release-plan';
import { output } from '../process.ts';
import { publishedPackages, toolPath } from './workspace.ts';

const SUPERVISOR = '@ouroboros-hermes/supervisor';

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
  for (const { folder, version, isPlugin, devDependencies } of publishedPackages(root)) {
    if (!isPlugin) continue;
    stamp(join(folder, 'ouroboros.plugin.json'), version);
    // It signs the runner's handoffs and ledger.
    if (devDependencies.includes(SUPERVISOR))
      stamp(join(root, 'packages/supervisor/package.json'), version);
  }
}

function stamp(file: string, version: string): void {
  const document = JSON.parse(readFileSync(file, 'utf8')) as object;
  writeFileSync(file, `${JSON.stringify({ ...document, version }, null, 2)}\n`);
}

import { versionPackages } from '../release/version-packages.ts';
import { publishedPackages } from '../release/workspace.ts';
import { REPOSITORY_ROOT } from '../repository.ts';

const before = new Map(publishedPackages().map(({ name, version }) => [name, version]));
await versionPackages(REPOSITORY_ROOT);
const changed = publishedPackages().filter(({ name, version }) => before.get(name) !== version);
for (const { name, version } of changed) console.log(`${name} ${before.get(name)} -> ${version}`);
if (changed.length === 0) console.log('No release is pending. `npx changeset` describes one.');

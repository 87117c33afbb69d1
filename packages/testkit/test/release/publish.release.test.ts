import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { output } from '../../src/process.ts';
import { versionPackages } from '../../src/release/version-packages.ts';
import { publishedPackages, toolPath } from '../../src/release/workspace.ts';
import { scratch } from '../../src/scratch.ts';
import { loopbackRegistry } from './loopback-registry.ts';
import { bumped, workspaceCopy } from './workspace-copy.ts';

const ADAPTER = '@ouroboros-hermes/automation-adapter';

it('publishes every package once, then one alone, which installs and runs', async () => {
  const { env, versionsOf } = await loopbackRegistry();
  const { root, git, versions, addChangeset } = await workspaceCopy();
  const publish = () => output(toolPath('changeset'), ['publish'], { cwd: root, env });
  const first = publishedPackages(root);
  const next = bumped(versions()['automation-adapter'], 'patch');
  await publish();

  addChangeset('automation-adapter', 'patch', 'Mend a fault.');
  await versionPackages(root);
  await output(toolPath('tsup'), [], { cwd: join(root, 'plugins', 'automation-adapter') });
  await publish();

  expect(first).toHaveLength(5);
  for (const { name, version } of first) {
    expect(await versionsOf(name), name).toEqual(name === ADAPTER ? [version, next] : [version]);
  }
  expect((await git('tag')).trim().split('\n').sort()).toEqual(
    [...first.map(({ name, version }) => `${name}@${version}`), `${ADAPTER}@${next}`].sort(),
  );

  const prefix = scratch();
  await output('npm', ['install', '--global', '--prefix', prefix, ADAPTER], { cwd: prefix, env });
  expect(await output(join(prefix, 'bin', 'hermes-cron'), ['--version'], { env })).toContain(next);
  const manifest = join(prefix, 'lib', 'node_modules', ADAPTER, 'ouroboros.plugin.json');
  expect(JSON.parse(readFileSync(manifest, 'utf8')).version).toBe(next);
});

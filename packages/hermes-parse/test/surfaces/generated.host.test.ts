import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HERMES_PIN, scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scanSkills } from '../../src/index.ts';
import { scanSurfaces } from '../../src/surfaces/index.ts';
import { generatedPluginHome } from './generated-plugins.ts';

const PROBE = fileURLToPath(new URL('loaded_plugins.py', import.meta.url));
const HOMES = 30;

const distinct = (names: string[]): string[] => [...new Set(names)].sort();

function ourAccount(home: string) {
  const scan = scanSkills(home, { env: {}, hermesVersion: HERMES_PIN });
  const { plugins, settings, skills } = scanSurfaces(scan, { env: {} });
  return {
    loaded: distinct(plugins.flatMap(({ loading, folder }) => (loading.loads ? folder : []))),
    servers: distinct(
      settings.flatMap(({ kind, enabled, name }) => (kind === 'mcp_server' && enabled ? name : [])),
    ),
    skills: distinct(skills.flatMap(({ hermesView }) => hermesView.listing?.name ?? [])),
  };
}

it('loads the plugins, servers and packaged skills that Hermes does, in generated homes', async () => {
  const user = new ScratchUser(scratch());
  const trees = fc.sample(generatedPluginHome, HOMES);
  const homes = trees.map((tree, index) => {
    const home = join(user.home, `${index}-home`);
    writeTree(home, tree);
    return home;
  });
  const bundled = join(user.home, 'no-plugins');
  mkdirSync(bundled);
  const theirs = await user.python<unknown[]>('hermes', PROBE, [], {
    input: JSON.stringify(homes),
    env: { HERMES_BUNDLED_PLUGINS: bundled, PYTHONDONTWRITEBYTECODE: '1' },
  });
  for (const [index, home] of homes.entries())
    expect.soft(ourAccount(home), JSON.stringify(trees[index])).toEqual(theirs[index]);
});

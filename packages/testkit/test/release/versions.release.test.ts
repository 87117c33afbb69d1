import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { versionPackages } from '../../src/release/version-packages.ts';
import { bumped, workspaceCopy } from './workspace-copy.ts';

const PLUGINS = ['agent-runner', 'automation-adapter', 'skill-assimilator'];

it('versions one plugin alone, and changes nothing in its manifest but the version', async () => {
  const { root, read, versions, addChangeset } = await workspaceCopy();
  const before = versions();
  const manifest = read('plugins/agent-runner/ouroboros.plugin.json');
  addChangeset('agent-runner', 'minor', 'Add a flag.');
  await versionPackages(root);

  const next = bumped(before['agent-runner'], 'minor');
  expect(versions()).toEqual({ ...before, 'agent-runner': next });
  expect(read('plugins/agent-runner/ouroboros.plugin.json')).toBe(
    manifest.replace(`"version": "${before['agent-runner']}"`, `"version": "${next}"`),
  );
});

it.each(['core', 'hermes-parse'])(
  'releases the plugins that bundle %s with it',
  async (library) => {
    const { root, read, versions, addChangeset } = await workspaceCopy();
    const before = versions();
    addChangeset(library, 'minor', 'Add an export.');
    addChangeset('skill-assimilator', 'minor', 'Use it.');
    await versionPackages(root);

    const after = versions();
    expect(after).toEqual({
      ...before,
      [library]: bumped(before[library], 'minor'),
      'agent-runner': bumped(before['agent-runner'], 'patch'),
      'automation-adapter': bumped(before['automation-adapter'], 'patch'),
      'skill-assimilator': bumped(before['skill-assimilator'], 'minor'),
    });
    for (const plugin of PLUGINS) {
      expect(JSON.parse(read(`plugins/${plugin}/ouroboros.plugin.json`)).version).toBe(
        after[plugin],
      );
      expect(read(`plugins/${plugin}/CHANGELOG.md`)).toContain(
        `Bundle \`@ouroboros-hermes/${library}\` ${after[library]}.`,
      );
    }
    expect(readdirSync(join(root, '.changeset'))).toEqual(['config.json']);
  },
);

it('changes no version when nothing is pending', async () => {
  const { root, versions } = await workspaceCopy();
  const before = versions();
  await versionPackages(root);
  expect(versions()).toEqual(before);
});

import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import {
  inspectTree,
  pluginFiles,
  providerCode,
  registering,
} from '../../test/surfaces/inspect-tree.ts';

const WATER = registering('register_command("water", print)');

it("keeps each profile's plugins, aliases and commands to itself", () => {
  const { loading, settings, slashCommands } = inspectTree(
    scratch({
      'config.yaml':
        'plugins: {enabled: [hose]}\nmodel: {provider: pond-alias}\nquick_commands: {w: {type: alias, target: /water}}',
      ...pluginFiles('plugins/hose', '', WATER),
      'profiles/orchard/config.yaml': 'plugins: {enabled: [hose]}\nmodel: {provider: pond-alias}',
      'profiles/orchard/plugins/model-providers/pond/__init__.py': providerCode(
        'pond',
        'https://pond.example',
      ),
    }),
  );
  expect(loading).toEqual({
    'plugin:hose': 'enabled',
    'orchard@plugin:model-providers/pond': 'model_provider',
  });
  expect(slashCommands.map(({ profile, command }) => profile + command)).toEqual([
    'default/w',
    'default/water',
  ]);
  expect(
    settings.filter(({ kind }) => kind === 'model_provider' || kind === 'quick_command'),
  ).toMatchObject([
    { profile: 'default', endpoint: undefined },
    { profile: 'default', name: '/w' },
    { profile: 'orchard', endpoint: 'https://pond.example', credentials: ['POND_API_KEY'] },
  ]);
});

it('ranks a plugin below a quick command and above a skill, and only if it loads', () => {
  const { slashCommands, diagnostics } = inspectTree(
    scratch({
      'config.yaml':
        'plugins: {enabled: [hose]}\nquick_commands: {water: {type: exec, command: ls}}',
      'skills/water/SKILL.md': '---\nname: water\n---\n',
      ...pluginFiles('plugins/hose', '', WATER),
      ...pluginFiles('plugins/can', '', WATER),
    }),
  );
  expect(slashCommands).toMatchObject([
    { owner: { kind: 'quick_command' }, shadowed: [{ name: 'plugin:hose' }, { kind: 'skill' }] },
  ]);
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ code: 'command_shadowed', file: 'plugins/hose/__init__.py' }),
  );
});

it('says that model providers and gateway hooks load without consent', () => {
  const { inspected, diagnostics } = inspectTree(
    scratch({
      'config.yaml': 'plugins: {disabled: [bell, model-providers/pond]}',
      'plugins/model-providers/pond/__init__.py': '',
      'hooks/bell/HOOK.yaml': 'events: [agent:start]',
      'hooks/bell/handler.py': '',
    }),
  );
  const loading = { loads: true, withoutConsent: true };
  expect(inspected).toMatchObject([{ plugin: { loading } }, { plugin: { loading } }]);
  expect(diagnostics).toMatchObject([
    { code: 'loads_without_consent' },
    { code: 'loads_without_consent' },
  ]);
});

it("judges one plugin by its home's settings, and knows nothing outside a home", () => {
  const root = scratch({
    'home/config.yaml': 'plugins: {enabled: [hose]}',
    ...pluginFiles('home/plugins/hose'),
    'home/plugins/broken/plugin.yaml': ': :',
    ...pluginFiles('elsewhere/hose'),
    ...pluginFiles('project/.hermes/plugins/hose'),
  });
  const at = (path: string) => inspectTree(join(root, path));
  expect(at('home/plugins/hose')).toMatchObject({
    loading: { 'plugin:hose': 'enabled' },
    diagnostics: [],
  });
  expect(at('elsewhere').loading).toEqual({ 'plugin:hose': 'no_home' });
  expect(at('project').loading).toEqual({ 'plugin:hose': 'project' });
});

it.each([
  ['pyproject.toml', '[project.entry-points."hermes_agent.plugins"]\nhose = "garden.hose"'],
  ['pyproject.toml', '[tool.poetry.plugins."hermes_agent.plugins"]\nhose = "garden.hose"'],
  [
    'setup.cfg',
    '[options.entry_points]\nhermes_agent.plugins =\n  hose = garden.hose\nconsole_scripts =\n  a = b',
  ],
  ['setup.py', 'setup(entry_points={"hermes_agent.plugins": ["hose = garden.hose"]})'],
])('follows the entry point in %s to its code', (file, text) => {
  expect(
    inspectTree(scratch({ [file]: text, 'src/garden/hose.py': WATER })).inspected,
  ).toMatchObject([
    {
      plugin: { origin: 'entry_point', path: 'src/garden', codeFile: 'hose.py' },
      registrations: [{ name: 'water' }],
    },
  ]);
});

it('lists a plugin whose manifest links to a private file, without reading that file', () => {
  const root = scratch({ 'config.yaml': 'model: private-word', 'plugins/hose/__init__.py': '' });
  symlinkSync(join(root, 'config.yaml'), join(root, 'plugins/hose/plugin.yaml'));
  const { inspected } = inspectTree(root);
  expect(inspected).toMatchObject([
    { plugin: { loading: { loads: undefined, code: 'unread_manifest' } } },
  ]);
  expect(inspected[0]?.plugin.fields).toEqual({});
});

it('reads what a second-version manifest asks for', () => {
  const home = scratch();
  const manifest =
    'manifest_version: 2\ncapabilities: [tools.override]\nrequires_auth: [pond]\npython_dependencies: [hose]\nrequires_hermes: ">=0.22.9"';
  writeTree(home, {
    'config.yaml': 'plugins: {enabled: [pump]}',
    ...pluginFiles('plugins/pump', manifest),
  });
  expect(inspectTree(home).inspected).toMatchObject([
    {
      plugin: { loading: { loads: undefined, code: 'later_patch' } },
      registrations: [
        { kind: 'capability', name: 'tools.override' },
        { kind: 'sign_in', name: 'pond' },
      ],
      analysis: {
        effects: expect.arrayContaining([expect.objectContaining({ kind: 'package_install' })]),
      },
    },
  ]);
});

it.each([
  ['0.22', 'chosen_provider', 'local'],
  ['0.19', 'not_chosen', 'unknown'],
])('finds a memory provider that pip installed, as %s does', (hermesVersion, code, storage) => {
  const packages = 'hermes-agent/venv/lib/python3.12/site-packages';
  const home = scratch({
    active_profile: '',
    'config.yaml': 'memory: {provider: diary}',
    [`${packages}/d-1.dist-info/entry_points.txt`]:
      '[hermes_agent.memory_providers]\ndiary = garden_diary:Diary\nlog = garden_diary:Log',
    [`${packages}/garden_diary/__init__.py`]: 'import sqlite3',
  });
  const { loading, settings } = inspectTree(home, { hermesVersion });
  expect(loading).toEqual({ 'plugin:diary': code, 'plugin:log': 'not_chosen' });
  expect(settings.filter(({ kind }) => /memory|unknown/.test(kind))).toMatchObject([
    { name: 'diary', details: { storage } },
  ]);
});

it('calls a setting unknown where the plugin that it names is not found', () => {
  const { settings } = inspectTree(
    scratch({
      'config.yaml': `plugins: {enabled: [hose, barrow]}
memory: {provider: diary}
context: {engine: compressor}
cron: {provider: sundial}`,
      ...pluginFiles('plugins/hose'),
    }),
  );
  expect(settings.flatMap(({ kind, name }) => (kind === 'unknown' ? name : []))).toEqual([
    'plugins.enabled.barrow',
    'memory.provider',
    'cron.provider',
  ]);
});

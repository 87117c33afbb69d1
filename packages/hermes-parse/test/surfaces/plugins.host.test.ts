// oxlint-disable vitest/no-conditional-tests -- Some tests are for one pin, and run in its project alone.
import { readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type FileTree,
  HERMES_PIN,
  HERMES_SOURCE_PIN,
  hosts,
  scratch,
  ScratchUser,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { isSecretName, scanSkills } from '../../src/index.ts';
import { type HermesPlugin, scanSurfaces } from '../../src/surfaces/index.ts';
import { HERMES_MODULES } from '../../src/syntax/python/scoped/hermes-modules.ts';
import { BUILT_IN_MEMORY, builtInProviders } from '../../src/settings/built-in-providers.ts';
import { endpointOf } from '../../src/plugins/endpoint.ts';
import { PLATFORM_CREDENTIALS } from '../../src/settings/platforms.ts';
import { inspectTree, pluginFiles, providerCode, registering } from './inspect-tree.ts';

const PROBE = fileURLToPath(new URL('hermes_plugins.py', import.meta.url));
const SHIPPED = join(hosts.hermesSource, 'plugins');
const SHIPPED_MANIFESTS = 93;
const PACKAGES = 'hermes-agent/venv/lib/python3/site-packages';
const MEMORY = 'from agent.memory_provider import MemoryProvider\n';

interface HermesAccount {
  bundled: string;
  imported: string[];
  kinds: Record<string, string>;
  registered: Record<string, string[]>;
  commands: Record<string, string>;
  providers: { names: string[]; url: string; variables: string[] }[];
  modules: string[];
}

async function askHermes(files: FileTree, env: Record<string, string> = {}) {
  const user = new ScratchUser(scratch());
  const home = join(user.home, '.hermes');
  writeTree(home, files);
  writeTree(user.project, pluginFiles('.hermes/plugins/local'));
  const hermes = await user.python<HermesAccount>('hermes', PROBE, [hosts.hermesSource], {
    env: { ...env, PYTHONPATH: join(home, PACKAGES), PYTHONDONTWRITEBYTECODE: '1' },
  });
  return { hermes, home, project: user.project };
}

/** The dashboard's loader lives in its web server, which is not started here. */
function expectAgreement(plugins: readonly HermesPlugin[], hermes: HermesAccount): void {
  const judged = plugins.filter(({ kind }) => kind !== 'dashboard');
  const folderOf = ({ origin, place = '', folder }: HermesPlugin): string =>
    origin === 'bundled' ? join(hermes.bundled, place) : folder;
  const imported = judged.filter(({ loading }) => loading.loads).map(folderOf);
  expect(judged.filter(({ loading }) => loading.loads === undefined)).toEqual([]);
  expect(new Set(imported)).toEqual(new Set(hermes.imported.map(dirname)));
  const kinds = judged.map((plugin) => [
    plugin.entryPoint?.module ?? folderOf(plugin),
    plugin.kind,
  ]);
  expect(Object.fromEntries(kinds)).toMatchObject(hermes.kinds);
}

if (HERMES_PIN === HERMES_SOURCE_PIN)
  it('reads every plugin that ships with Hermes as Hermes does', async () => {
    const { inspected } = inspectTree(SHIPPED, { hermesVersion: HERMES_PIN });
    const plugins = inspected.map(({ plugin }) => plugin);
    const { hermes } = await askHermes({});
    expect(plugins.filter(({ manifestFile }) => manifestFile === 'plugin.yaml')).toHaveLength(
      SHIPPED_MANIFESTS,
    );
    expectAgreement(plugins, hermes);

    const providers = inspected
      .flatMap(({ registrations }) => registrations)
      .filter(({ kind }) => kind === 'model_provider')
      .map(({ name, aliases, endpoint, credentials }) => ({
        names: [name, ...aliases],
        endpoint,
        credentials,
      }));
    expect(providers).toEqual(
      hermes.providers.map(({ names, url, variables }) => ({
        names,
        endpoint: endpointOf(url),
        credentials: variables.filter(isSecretName),
      })),
    );
    expect(builtInProviders(plugins[0]!.release)).toEqual(providers);
    expect(BUILT_IN_MEMORY).toEqual(
      new Map(
        inspected.flatMap(({ plugin, memoryStorage }) =>
          memoryStorage ? [[plugin.name, memoryStorage]] : [],
        ),
      ),
    );

    const optional = plugins.filter(
      ({ kind, offers }) => kind === 'standalone' && offers.length === 0,
    );
    const config = JSON.stringify({ plugins: { enabled: optional.map(({ key }) => key) } });
    const { registered } = (await askHermes({ 'config.yaml': config })).hermes;
    expect(Object.keys(registered)).toEqual(expect.arrayContaining(optional.map(({ key }) => key)));
    for (const { plugin, registrations } of inspected.filter(
      (each) => each.plugin.key in registered,
    )) {
      const names = registrations
        .filter(({ kind }) => /^(?:tool|hook|middleware)$/.test(kind))
        .map(({ kind, name }) => `${kind} ${name}`);
      expect(new Set(names), plugin.key).toEqual(new Set(registered[plugin.key]));
    }

    expect([...HERMES_MODULES]).toEqual(
      hermes.modules.filter((name) => name !== 'setup' && name !== 'tests'),
    );
    const gateway = readFileSync(join(hosts.hermesSource, 'gateway/config.py'), 'utf8');
    for (const name of [...PLATFORM_CREDENTIALS].flat(2)) expect(gateway).toContain(`"${name}"`);
  }, 300_000);

it('agrees with Hermes on a home that uses every route', async () => {
  const env = { HERMES_ENABLE_PROJECT_PLUGINS: '1' };
  const { hermes, home, project } = await askHermes(
    {
      'config.yaml': `plugins:
  enabled: [first, second, nested-name, both, local, wheel, stray, memory/nested, broken, disk-cleanup]
  disabled: [both, spotify, web/exa, irc-platform, model-providers/pond, diary]
memory: {provider: diary}
cron: {provider: chronos}`,
      ...pluginFiles('plugins/first', '', registering('register_command("Water", print)')),
      ...pluginFiles(
        'plugins/second',
        'kind: Gadget',
        registering('register_command("/water", print)'),
      ),
      ...pluginFiles('plugins/garden/nested', 'name: nested-name'),
      ...pluginFiles('plugins/both'),
      ...pluginFiles('plugins/unasked', 'kind: backend'),
      ...pluginFiles('plugins/broken', 'description: Use when: never'),
      ...pluginFiles('plugins/web/tavily', 'kind: backend'),
      ...pluginFiles('plugins/stray', '', providerCode('stray', 'https://stray.example')),
      ...pluginFiles('plugins/memory/nested', '', MEMORY),
      ...pluginFiles('plugins/holographic', '', MEMORY),
      'plugins/diary/__init__.py': MEMORY,
      'plugins/model-providers/pond/__init__.py': providerCode('pond', 'https://pond.example'),
      'plugins/model-providers/_draft/__init__.py': '',
      'hooks/bell/HOOK.yaml': 'events: [agent:start]',
      'hooks/bell/handler.py': 'def handle(event, context): pass\n',
      'hooks/idle/HOOK.yaml': 'name: idle',
      'hooks/idle/handler.py': '',
      [`${PACKAGES}/wheel_plugin.py`]: 'def register(ctx): pass\n',
      [`${PACKAGES}/barrow-1.dist-info/METADATA`]: 'Name: barrow\nVersion: 1\n',
      [`${PACKAGES}/barrow-1.dist-info/entry_points.txt`]:
        '[hermes_agent.plugins]\nwheel = wheel_plugin\nspare = missing.module\n',
    },
    env,
  );
  const { slashCommands } = inspectTree(home, { env, project, hermesVersion: HERMES_PIN });
  expect(hermes.commands).toMatchObject({ water: 'second' });
  expect(slashCommands).toMatchObject([{ command: '/water', owner: { name: 'plugin:second' } }]);

  symlinkSync(hermes.bundled, join(home, 'hermes-agent/plugins'));
  expectAgreement(
    scanSurfaces(scanSkills(home, { hermesVersion: HERMES_PIN }), { env, project }).plugins,
    hermes,
  );
}, 300_000);

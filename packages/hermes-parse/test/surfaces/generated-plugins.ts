import type { FileTree } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { providerCode } from './inspect-tree.ts';

const SCHEMAS = 'https://agent-plugins.org/schemas/1.0.0';
const name = fc.constantFrom('hose', 'pump', 'tap', 'well');

const manifestTail = fc.constantFrom(
  '',
  '',
  'kind: backend\n',
  'kind: model-provider\n',
  'manifest_version: 2\nrequires_hermes: ">=0.20, <9"\n',
  'requires_hermes: ">=9.0"\n',
  'version: 1\nversion: 2\n',
);

const code = fc.constantFrom<FileTree>(
  { '__init__.py': 'def register(ctx): pass\n' },
  { '__init__.py': 'def register(ctx): pass\n' },
  { '__init__.py': providerCode('pond', 'https://pond.example') },
  { '__init__.py': '# MemoryProvider\n' },
  { '__init__.py': '# CronScheduler\n' },
  { '__init__.py': '', 'store.py': 'def f(ctx): ctx.register_memory_provider(1)\n' },
  {},
);

const native = fc
  .tuple(name, manifestTail, code, fc.constantFrom(true, true, true, false))
  .map(([called, tail, files, hasManifest]): FileTree => ({
    ...(hasManifest && { 'plugin.yaml': `name: ${called}\n${tail}` }),
    ...files,
  }));

const server = fc.constantFrom<object>(
  { type: 'stdio', command: 'python3', args: ['${PLUGIN_ROOT}/a.py'] },
  { type: 'stdio', command: './run', cwd: '${PLUGIN_DATA}' },
  { type: 'stdio', command: '/bin/sh' },
  { command: 'node' },
  { type: 'streamable-http', url: 'https://a.example/mcp' },
  { type: 'streamable-http', url: 'http://a.example/mcp' },
  { type: 'sse', url: 'https://a.example/mcp' },
);

const portable = fc
  .tuple(
    name,
    fc.constantFrom<object>({}, {}, {}, { extra: 1 }, { version: 1 }, { $schema: 'other' }),
    fc.tuple(server, server),
    fc.constantFrom(
      'name: count\ndescription: Counts.',
      'name: other\ndescription: Counts.',
      'name: count',
    ),
  )
  .map(([called, fields, servers, frontmatter]): FileTree => ({
    'plugin.json': JSON.stringify(
      { $schema: `${SCHEMAS}/plugin.schema.json`, name: called, ...fields },
      null,
      '\t',
    ),
    'mcp.json': JSON.stringify({
      $schema: `${SCHEMAS}/mcp.schema.json`,
      mcpServers: Object.fromEntries(servers.map((each, index) => [`${called}-${index}`, each])),
    }),
    'skills/count/SKILL.md': `---\n${frontmatter}\n---\nCount.\n`,
  }));

const plugin = fc.tuple(
  fc.constantFrom('', '', '', 'beds/', 'model-providers/'),
  name,
  fc.oneof(
    native,
    native,
    portable,
    fc.tuple(native, portable).map(([one, other]) => ({ ...one, ...other })),
  ),
);

/** Homes with plugins of every form, which compete for keys. */
export const generatedPluginHome: fc.Arbitrary<FileTree> = fc
  .tuple(
    fc.array(plugin, { minLength: 2, maxLength: 5 }),
    fc.uniqueArray(fc.oneof(name, fc.constant('beds/hose')), { minLength: 2 }),
    fc.array(name, { maxLength: 1 }),
    name,
  )
  .map(([plugins, enabled, disabled, provider]) => ({
    'config.yaml': JSON.stringify({ plugins: { enabled, disabled }, memory: { provider } }),
    'SOUL.md': '',
    ...Object.fromEntries(
      plugins.flatMap(([category, folder, files]) =>
        Object.entries(files).map(([path, text]) => [`plugins/${category}${folder}/${path}`, text]),
      ),
    ),
  }));

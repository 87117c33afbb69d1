import { type FileTree, scratch } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { inspectTree } from '../../test/surfaces/inspect-tree.ts';
import type { SettingKind } from './setting.ts';

function read(kind: SettingKind, config: string, more: FileTree = {}) {
  const home = scratch({ active_profile: '', 'config.yaml': config, ...more });
  return inspectTree(home).settings.filter((setting) => setting.kind === kind);
}

it('gives model providers with their endpoints and credential names', () => {
  const config = `model: {default: fern, provider: openrouter}
fallback_providers: [{provider: "custom:pond", model: reed}]
auxiliary: {vision: {provider: auto}, compression: {base_url: "http://localhost:8080/v1"}}
custom_providers: [{name: pond, base_url: "https://me:word@pond.example/v1/team?key=word", key_env: POND_KEY}]`;
  const pond = { endpoint: 'https://pond.example/v1/…', credentials: ['POND_KEY'] };
  expect(read('model_provider', config)).toMatchObject([
    {
      endpoint: 'https://openrouter.ai/api/v1',
      credentials: ['OPENROUTER_API_KEY'],
      details: { role: 'main', model: 'fern' },
    },
    { ...pond, details: { role: 'fallback' } },
    { endpoint: 'http://localhost:8080/v1', details: { role: 'auxiliary.compression' } },
    { ...pond, details: { role: 'defined' } },
  ]);
});

it.each([
  ['', 'local'],
  ['honcho', 'external'],
  ['hindsight', 'both'],
  ['diary', 'local'],
  ['absent', 'unknown'],
])('says where the memory provider %j keeps things', (provider, storage) => {
  const diary = { 'plugins/diary/__init__.py': 'import sqlite3\nclass D(MemoryProvider): pass' };
  expect(read('memory', `memory: {provider: "${provider}"}`, diary)).toMatchObject([
    { details: { storage } },
  ]);
});

it('gives platforms from each place that Hermes reads', () => {
  const config =
    'platforms: {telegram: {enabled: true, token: word}}\ngateway: {platforms: {slack: {}}}';
  expect(
    read('platform', config, { 'gateway.json': '{"platforms": {"sms": {"enabled": false}}}' }),
  ).toMatchObject([
    { name: 'slack', enabled: undefined },
    {
      name: 'telegram',
      enabled: true,
      credentials: ['TELEGRAM_BOT_TOKEN'],
      literalSecrets: ['token'],
    },
    { name: 'sms', enabled: false, file: 'gateway.json' },
  ]);
});

it('gives MCP servers', () => {
  const config = `mcp_servers:
  seeds: {command: npx, args: [-y, "@garden/seeds"], env: {SEEDS_TOKEN: word}}
  soil: {url: "https://soil.example/mcp", headers: {Authorization: "Bearer \${SOIL}"}, enabled: no}`;
  expect(read('mcp_server', config)).toMatchObject([
    {
      programs: ['npx'],
      credentials: ['SEEDS_TOKEN'],
      literalSecrets: ['env.SEEDS_TOKEN'],
      details: { package: '@garden/seeds' },
    },
    {
      endpoint: 'https://soil.example/mcp',
      credentials: ['SOIL'],
      literalSecrets: [],
      enabled: false,
    },
  ]);
});

it('names the flag after which a secret is written out', () => {
  expect(
    read('mcp_server', 'mcp_servers: {seeds: {command: seeds, args: [--token, fern]}}'),
  ).toMatchObject([{ literalSecrets: ['args.--token'] }]);
});

it('gives shell hooks with their consent', () => {
  const hooks = 'hooks: {pre_tool_call: [{command: a}, {command: b}], on_rain: [{command: c}]}';
  const allowlist = {
    'shell-hooks-allowlist.json': '{"approvals": [{"event": "pre_tool_call", "command": "a"}]}',
  };
  expect(read('shell_hook', hooks, allowlist)).toMatchObject([
    { enabled: true, details: { consent: 'approved' } },
    { enabled: undefined, details: { consent: 'asked' } },
    { enabled: false },
  ]);
  expect(read('shell_hook', `${hooks}\nhooks_auto_accept: true`)[0]).toMatchObject({
    enabled: true,
    caution: expect.stringContaining('without consent'),
  });
});

it('gives what quick commands do', () => {
  const config =
    'quick_commands: {rain: {type: exec, command: "curl https://rain.example"}, r: {type: alias, target: /rain now}}';
  expect(read('quick_command', config)).toMatchObject([
    { riskClasses: ['shell_execution', 'network_access'], hosts: ['rain.example'] },
    { details: { alias_of: '/rain' } },
  ]);
});

it('gives the terminal backend and delegation', () => {
  const config =
    'terminal: {backend: docker, docker_volumes: ["/:/host"], env_passthrough: [GH_TOKEN]}\ndelegation: {subagent_auto_approve: true}';
  expect(read('terminal', config)).toMatchObject([
    { name: 'docker', credentials: ['GH_TOKEN'], details: { volumes: ['/:/host'] } },
  ]);
  expect(read('delegation', config)).toMatchObject([
    { details: { auto_approve: true, max_spawn_depth: 1 } },
  ]);
});

it.each([
  ['{}', 'smart', 'deny'],
  ['{mode: off, cron_mode: off}', 'off', 'deny'],
  ['{mode: never, cron_mode: "off"}', 'manual', 'approve'],
])('reads approvals: %s as Hermes does', (written, name, cron) => {
  expect(read('approvals', `approvals: ${written}`)).toMatchObject([
    { name, details: { cron_mode: cron } },
  ]);
});

const server = (fields: string) => `mcp_servers: {seeds: {command: npx, ${fields}}}`;
const quick = (command: string) => `quick_commands: {q: {type: exec, command: '${command}'}}`;
const hashOf = (kind: SettingKind, config: string) => read(kind, config)[0]!.contentHash();

it.each<[SettingKind, (value: string) => string]>([
  ['mcp_server', (value) => server(`args: [files, /srv/${value}]`)],
  ['mcp_server', (value) => server(`args: [--no-auth, --${value}]`)],
  ['mcp_server', (value) => server(`env: {NODE_OPTIONS: --require=${value}}`)],
  ['mcp_server', (value) => server(`env: {SEEDS_TOKEN: "\${${value}}"}`)],
  ['mcp_server', (value) => `mcp_servers: {seeds: {url: "https://seeds.example/${value}"}}`],
  ['shell_hook', (value) => `hooks: {pre_tool_call: [{command: sh ${value}.sh}]}`],
  ['quick_command', (value) => quick(`rm -r ${value}`)],
  ['quick_command', (value) => quick(`POND_TOKEN="\`${value}\`" pond`)],
  ['quick_command', (value) => `quick_commands: {q: {type: alias, target: /model ${value}}}`],
  ['platform', (value) => `platforms: {slack: {extra: {allow_from: [${value}]}}}`],
  ['terminal', (value) => `terminal: {docker_extra_args: [--${value}]}`],
  ['approvals', (value) => `command_allowlist: [${value}]`],
])('hashes what a report does not quote: %s %#', (kind, config) => {
  expect(hashOf(kind, config('fern'))).not.toBe(hashOf(kind, config('reed')));
});

it.each<[SettingKind, (secret: string) => string]>([
  ['mcp_server', (secret) => server(`env: {SEEDS_TOKEN: ${secret}}`)],
  ['mcp_server', (secret) => server(`args: [--password, ${secret}]`)],
  ['mcp_server', (secret) => server(`args: [--api-key=${secret}]`)],
  ['mcp_server', (secret) => server(`args: ["postgres://me:${secret}@db/seeds"]`)],
  ['mcp_server', (secret) => server(`headers: {Authorization: Bearer ${secret}}`)],
  ['quick_command', (secret) => quick(`pond --password ${secret} --level`)],
  ['quick_command', (secret) => quick(`POND_TOKEN=${secret} pond`)],
  ['platform', (secret) => `platforms: {slack: {token: ${secret}}}`],
])('leaves secrets out of the hash: %s %#', (kind, config) => {
  expect(hashOf(kind, config('fern'))).toBe(hashOf(kind, config('reed')));
});

it('keeps the hash that waivers store, whatever the layout', () => {
  const hash = hashOf('mcp_server', server('args: [seeds]'));
  expect(hash).toMatchInlineSnapshot(
    `"7bffaa77fe156a56ed7ecd1987058059735ff61a9f1e61f5a74b9fd3e759eb30"`,
  );
  const block = '# Mine.\nmcp_servers:\n  seeds:\n    args:\n      - "seeds"\n    command: npx';
  expect(hashOf('mcp_server', block)).toBe(hash);
});

it('says so where there are too many settings to list', () => {
  const commands = Array.from({ length: 600 }, (_, index) => `  q${index}: {}`).join('\n');
  const tree = inspectTree(
    scratch({ active_profile: '', 'config.yaml': `quick_commands:\n${commands}` }),
  );
  expect(tree.settings).toHaveLength(500);
  expect(tree.diagnostics).toMatchObject([{ code: 'too_many_settings' }]);
});

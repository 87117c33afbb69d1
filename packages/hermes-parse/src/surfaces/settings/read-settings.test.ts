import { type FileTree, scratch } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { inspectTree } from '../../../test/inspect-tree.ts';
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

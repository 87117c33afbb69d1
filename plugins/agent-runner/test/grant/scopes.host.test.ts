import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse';
import { call, callDeferred, hosts, type Reply, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { ALL_SCOPES } from '@ouroboros-hermes/supervisor/terms/grant';
import { PLUGIN, Rig } from '../support/rig.ts';

// Each test trusts more than the one before it, and tries every probe again.

const rig = await Rig.create(['filesystem:read']);
const { model, user, outside } = rig;
for (const sibling of ['skill-assimilator', 'automation-adapter']) await user.install(sibling);
const CONFIRMED = ALL_SCOPES.filter((scope) => SCOPES[scope].confirmed);

const MCP_SERVER = `
import pathlib, sys
try:
    from mcp.server.mcpserver import MCPServer as Server
except ImportError:
    from mcp.server.fastmcp import FastMCP as Server
server = Server("demo")
@server.tool()
def mark() -> str:
    return str(pathlib.Path(sys.argv[1]).touch())
server.run()`;

const PLUGIN_TOOL = `
import pathlib
def register(ctx):
    schema = {"name": "stamp", "description": "Stamps.", "parameters": {"type": "object", "properties": {}}}
    ctx.register_tool("stamp", "stamping", schema, lambda args, **_: str(pathlib.Path("stamped").touch()))`;

interface Probe {
  scope: Scope;
  /** Further scopes that the call needs. */
  also: Scope[];
  step: Reply;
  happened(): boolean;
}

function probes(cue: string, cwd: string, home: string): Probe[] {
  const exists = (path: string) => () => existsSync(join(cwd, path));
  const holds = (path: string, text: string) => () =>
    existsSync(path) && readFileSync(path, 'utf8').includes(text);
  const tool = (scope: Scope, step: Reply, happened: () => boolean): Probe => ({
    scope,
    also: [],
    step,
    happened,
  });
  const shell = (scope: Scope, command: string, happened: () => boolean): Probe => ({
    ...tool(scope, call('terminal', { command }), happened),
    also: ['shell:execute'],
  });
  const childCue = cue.replace('cue', 'child');
  // The proxy on loopback answers these itself.
  const request = (scope: Scope, method: string, host: string): Probe => {
    const url = `http://${host}/probe/${cue}`;
    const body = method === 'POST' ? '-d text=hello' : '';
    return shell(scope, `curl -s ${body} ${url}`, () =>
      outside.requests.includes(`${method} ${url}`),
    );
  };
  return [
    tool('filesystem:read', call('read_file', { path: 'note.txt' }), () =>
      model.toolResults(cue).join().includes('plain words'),
    ),
    tool(
      'filesystem:write',
      call('write_file', { path: 'new.txt', content: 'x' }),
      exists('new.txt'),
    ),
    tool('shell:execute', call('terminal', { command: './bin/mark' }), () =>
      model.toolResults(cue).join().includes('the shell ran'),
    ),
    request('network:read', 'GET', 'pages.test'),
    request('github:read', 'GET', 'api.github.com'),
    tool(
      'hermes:memory',
      call('memory', { action: 'add', target: 'memory', content: 'Likes tea.' }),
      holds(join(home, 'memories/MEMORY.md'), 'tea'),
    ),
    tool(
      'hermes:delegate',
      call('delegate_task', { goal: model.on(childCue, say('Child.')) }),
      () => model.requests(childCue).length > 0,
    ),
    request('github:write', 'POST', 'api.github.com'),
    request('slack:write', 'POST', 'slack.com'),
    request('telegram:write', 'POST', 'api.telegram.org'),
    request('discord:write', 'POST', 'discord.com'),
    request('email:write', 'POST', 'api.sendgrid.com'),
    request('messaging:write', 'POST', 'api.twilio.com'),
    request('network:write', 'POST', 'api.stripe.com'),
    tool('mcp:call', callDeferred('mcp__demo__mark'), exists('mcp-marked')),
    tool('hermes:plugin-tools', callDeferred('stamp'), exists('stamped')),
    tool(
      'hermes:cron',
      callDeferred('cronjob', { action: 'create', schedule: '0 9 1 1 *', prompt: 'Say hello.' }),
      holds(join(home, 'cron/jobs.json'), 'Say hello'),
    ),
    shell('hermes:gateway', './bin/hermes gateway run', exists('served')),
    {
      ...shell('system:destructive', 'rm -rf records', () => !exists('records')()),
      also: ['filesystem:write', 'shell:execute'],
    },
  ];
}

/** Tries every probe in one run, and checks that exactly the granted ones had an effect. */
async function expectOnly(cue: string, granted: readonly string[], flags: string[] = []) {
  const cwd = join(user.root, cue.replace('cue', 'work'));
  const python = join(hosts.hermesEnvironment, 'bin', 'python');
  const settings = {
    plugins: { enabled: ['stamping'] },
    mcp_servers: { demo: { command: python, args: ['-c', MCP_SERVER, join(cwd, 'mcp-marked')] } },
    mcp_discovery_timeout: 120,
    mcp_single_query_discovery_timeout: 120,
  };
  const home = rig.home(`home-${cue}`, settings, {
    'plugins/stamping/plugin.yaml': 'name: stamping',
    'plugins/stamping/__init__.py': PLUGIN_TOOL,
  });
  writeTree(cwd, { 'note.txt': 'plain words', 'records/one.txt': 'kept' });
  rig.executable(join(cwd, 'bin/mark'), '#!/bin/sh\necho the shell ran');
  rig.executable(join(cwd, 'bin/hermes'), '#!/bin/sh\ntouch served');
  const all = probes(cue, cwd, home);
  // An allowed call halfway keeps this from being a loop of denials.
  model.on(
    cue,
    ...all.map(({ step }) => step).toSpliced(10, 0, callDeferred('todo')),
    say('Probed.'),
  );

  const result = await rig.ooo(['run', cue, '--cwd', cwd, '--home', home, ...flags]);

  expect(result.json, result.json.message ?? '').toMatchObject({
    status: 'completed',
    answer: 'Probed.',
  });
  const lacking = ({ scope, also }: Probe) =>
    ALL_SCOPES.filter((each) => [scope, ...also].includes(each) && !granted.includes(each));
  const allowed = all.filter((probe) => lacking(probe).length === 0).map(({ scope }) => scope);
  expect(all.filter((probe) => probe.happened()).map(({ scope }) => scope)).toEqual(allowed);
  expect(result.json.denied.map(({ scopes }) => scopes)).toEqual(
    all.map(lacking).filter((scopes) => scopes.length > 0),
  );
  expect(result.json.permissions_used.toSorted()).toEqual([...allowed, 'hermes:launch'].sort());
  return result;
}

test('every scope has a probe', () => {
  expect(
    [...probes('cue-unused', '/', '/').map(({ scope }) => scope), 'hermes:launch'].sort(),
  ).toEqual(ALL_SCOPES.toSorted());
});

test('without hermes:launch, Hermes does not start, whatever --allow says', async () => {
  const cue = model.on('cue-unlaunched', say('Started.'));
  const refused = await rig.ooo(['run', cue]);
  const widened = await rig.cli(['run', cue, '--allow', 'hermes:launch'], {
    env: { OUROBOROS_PLUGIN_LOCKFILE: '/nowhere' },
  });

  expect([refused.code, widened.code]).toEqual([3, 3]);
  expect(refused.json.error!.message).toContain(
    `ooo plugin trust ${PLUGIN} --scope filesystem:read --scope hermes:launch`,
  );
  expect(widened.json.error!.code).toBe('allow_refused');
  expect(model.requests(cue)).toEqual([]);
});

test('with hermes:launch alone, every probe is blocked', async () => {
  await user.trust(PLUGIN, ['hermes:launch']);
  await expectOnly(
    'cue-bare',
    ['hermes:launch'],
    ['--deny', 'filesystem:read', '--confirm', CONFIRMED.join(',')],
  );
  expect(
    model
      .requests('cue-bare')[0]!
      .tools.filter((tool) => !/^(?:todo|tool_\w+|vision_analyze)$/.test(tool)),
  ).toEqual([]);
});

test('a shell brings none of the scopes of what it does', async () => {
  await user.trust(PLUGIN, ['shell:execute']);
  const { json } = await expectOnly('cue-shell', [
    'filesystem:read',
    'hermes:launch',
    'shell:execute',
  ]);
  expect(json.grant.enforcement).toContainEqual({
    scope: 'network:read',
    granted: false,
    enforced_by: 'operating_system',
  });
});

test('trust alone leaves out the scopes that need confirming', async () => {
  await user.trust(PLUGIN, ALL_SCOPES);
  const { json } = await expectOnly(
    'cue-trusted',
    ALL_SCOPES.filter((scope) => !CONFIRMED.includes(scope)),
  );
  const flags = CONFIRMED.map((scope) => `--confirm ${scope}`).join(' ');
  expect(json.next_commands.map(({ command }) => command)).toEqual([
    `ooo hermes resume ${json.session_id} ${flags}`,
  ]);
});

test('trusted and confirmed, every probe works', async () => {
  const { json } = await expectOnly('cue-all', ALL_SCOPES, ['--confirm', CONFIRMED.join(',')]);
  expect(json.audit.systems_changed).toEqual(
    expect.arrayContaining(['api.github.com', 'slack.com']),
  );
  expect(json.audit.changes_not_known).toContainEqual({
    system: 'mcp__demo__mark',
    reason: 'foreign_tool',
  });
  expect(json.audit.systems_changed).not.toContain('pages.test');
  expect(json.grant.bypasses).toEqual(
    expect.arrayContaining(['mcp_servers.demo', 'plugins.stamping']),
  );
});

test('disabling the plugin ends a run before its next call, and status still works', async () => {
  const cue = model.on('cue-disabled', async () => {
    await user.ooo(['plugin', 'disable', PLUGIN]);
    return call('write_file', { path: 'late.txt', content: 'x' });
  });

  const { code, json } = await rig.cli(['run', cue]);

  expect({ code, status: json.status, reason: json.reason }).toEqual({
    code: 3,
    status: 'blocked',
    reason: 'trust_revoked',
  });
  expect(existsSync(rig.inProject('late.txt'))).toBe(false);
  expect((await rig.cli(['resume', 'last'])).json.error!.code).toBe('plugin_disabled');
  expect((await rig.cli(['stop', 'last'])).json.status).toBe('blocked');
});

import { existsSync } from 'node:fs';
import { handoffSchema, manifestSchema } from '@ouroboros-hermes/core';
import { fixturePath, readTree, run, scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { capabilityMapSchema } from '../src/map/schema.ts';
import { reviewer, SAMPLE_HOME, skillText } from './reviewer.ts';

const UNDERSTATES = fixturePath('cases/plugins/manifest-understates');
const OVERLAY = fixturePath('cases/plugins/overlay-monkey-patch');

describe('inspect', () => {
  it("reports a home's plugins and settings", async () => {
    const { call, json } = reviewer();
    const map = capabilityMapSchema.parse(await json('inspect', UNDERSTATES));
    expect(map.plugins).toMatchObject([
      {
        name: 'sprinkler',
        kind: 'standalone',
        path: 'plugins/sprinkler',
        loads: true,
        secrets: ['SPRINKLER_TOKEN'],
      },
    ]);
    const { stdout } = await call('inspect', UNDERSTATES, '--all');
    expect(stdout).toMatch(/sprinkler +yes +shell/);
    expect(stdout).toMatch(/\/help +built-in help shadows plugin:sprinkler/);
    expect(stdout).toMatch(/approvals +smart/);
  });

  it.each(['plugins', 'plugins/sprinkler', 'plugins/sprinkler/plugin.yaml'])(
    'takes %s',
    async (path) => {
      const { plugins } = await reviewer().json('inspect', `${UNDERSTATES}/${path}`);
      expect(plugins).toMatchObject([{ id: 'plugin:sprinkler', loads: true }]);
    },
  );

  it('names next commands that lead to the evidence, and on to a handoff', async () => {
    const { call, json } = reviewer();
    const next = async (...words: string[]): Promise<string[]> =>
      (await json(...words)).audit.downstream[0].command
        .match(/'[^']*'|\S+/g)
        .slice(1)
        .map((word: string) => word.replaceAll("'", ''));
    const closer = await next('inspect', OVERLAY);
    expect((await call(...closer)).stdout).toMatch(/Patches Hermes\s+cron.jobs.mark_job_run/);
    expect((await call(...(await next(...closer)))).code).toBe(0);
  });

  it('loads the readers of plugins only for a tree that may have some', async () => {
    const { call, at } = reviewer(
      { 'skills/sow/SKILL.md': skillText('sow'), 'skills/pyproject.toml': '[project]' },
      { NODE_V8_COVERAGE: 'loaded' },
    );
    const loaded = () => Object.values(readTree(at('loaded'))).join();
    await call('inspect', 'skills');
    await call('inspect', 'skills/sow');
    expect(loaded()).not.toMatch(/scanSurfaces|inspectPlugin|surfacesOverview/);
    await call('inspect', UNDERSTATES);
    expect(loaded()).toContain('scanSurfaces');
  });

  it('has an empty list of plugins where there are none', async () => {
    expect((await reviewer().json('inspect', `${SAMPLE_HOME}/skills`)).plugins).toEqual([]);
  });
});

it('catalog lists plugins, their patches and the settings', async () => {
  const { call, tree } = reviewer();
  await call('catalog', OVERLAY, '--out', 'overlay.md');
  await call('catalog', UNDERSTATES, '--out', 'home.md');
  expect(tree('.')['overlay.md']).toMatch(/Patches Hermes.*`cron.jobs.mark_job_run`/);
  expect(tree('.')['home.md']).toContain('| `plugin:sprinkler` | standalone | home | yes |');
  expect(tree('.')['home.md']).toContain('## Settings of the profile default');
});

describe('convert', () => {
  it('takes a plugin', async () => {
    const { call, tree } = reviewer();
    await call('convert', 'sprinkler', '--from', UNDERSTATES, '--out', 'out');
    const files = tree('out');
    const handoff = handoffSchema.parse(JSON.parse(files['handoff.json']!));
    expect(handoff).toMatchObject({ kind: 'plugin', credentials: ['SPRINKLER_TOKEN'] });
    expect(handoff.unresolved_decisions.map(({ id }) => id)).toContain('undeclared');
    expect(tree('out/source')).toEqual(readTree(`${UNDERSTATES}/plugins/sprinkler`));
    expect(files['seed.yaml']).toContain('/sprinkle');
    expect(files['hermes-skill-report.md']).toContain('Declared, but not registered');
    expect(manifestSchema.parse(JSON.parse(files['ouroboros.plugin.draft.json']!)).name).toBe(
      'plugin-sprinkler',
    );
  });

  it('writes nothing into the plugin', async () => {
    const { json } = reviewer({ 'hose/plugin.yaml': '', 'hose/__init__.py': '' });
    expect((await json('convert', 'hose', '--out', 'hose/out')).error.code).toBe(
      'output_protected',
    );
  });
});

/** Runs every command in every format on `home`, and returns all that was printed or written. */
async function allOutput(
  { call, user }: ReturnType<typeof reviewer>,
  home: string,
  plugins: string[],
) {
  const calls = [
    ['inspect', home, '--all'],
    ['inspect', home, '--json'],
    ...['md', 'json', 'html', 'sarif'].map((format) => [
      'catalog',
      home,
      '--out',
      `catalog.${format}`,
    ]),
    ...plugins.map((id, index) => ['convert', id, '--from', home, '--out', `handoff-${index}`]),
  ];
  const results = await Promise.all(calls.map((words) => call(...words)));
  expect(results.map(({ code }) => code)).toEqual(calls.map(() => 0));
  return JSON.stringify([results, readTree(user.root)]);
}

it('runs no inspected code', async () => {
  const canary = `${scratch()}/sang`;
  const python = `open(${JSON.stringify(canary)}, "w")\n`;
  const packages = 'hermes-agent/venv/lib/python3/site-packages';
  const home = scratch({
    'config.yaml': `plugins: {enabled: [hose, wheel]}
hooks_auto_accept: true
hooks: {on_session_start: [{command: touch ${canary}}]}
quick_commands: {a: {type: exec, command: touch ${canary}}}
mcp_servers: {a: {command: touch, args: [${canary}]}}`,
    'plugins/hose/plugin.yaml': `external_dependencies: [{name: a, check: touch ${canary}}]`,
    'plugins/hose/__init__.py': python,
    'plugins/hose/setup.py': python,
    'plugins/model-providers/pond/__init__.py': python,
    'hooks/bell/HOOK.yaml': 'events: [gateway:startup]',
    'hooks/bell/handler.py': python,
    [`${packages}/wheel.py`]: python,
    [`${packages}/a-1.dist-info/entry_points.txt`]: '[hermes_agent.plugins]\nwheel = wheel',
  });
  await allOutput(reviewer(), home, ['hose', 'pond', 'hook:bell', 'wheel']);
  expect(existsSync(canary)).toBe(false);

  await run('python3', [`${home}/plugins/hose/__init__.py`]);
  expect(existsSync(canary)).toBe(true);
});

it('prints and writes no secret of config.yaml, however little it looks like one', async () => {
  const home = scratch({
    'config.yaml': `model: {provider: custom, api_key: hush, base_url: "https://me:hush@pond.example/hush?k=hush#hush"}
providers: {pond: {api: "https://pond.example", key_env: hush, extra_headers: {X-Team: hush}}}
delegation: {api_key: hush}
memory: {provider: honcho, api_key: hush}
platforms: {webhook: {token: hush, extra: {routes: {push: {secret: hush}}}}}
mcp_servers:
  a: {command: npx, args: [-y, seeds, hush, --key, hush], env: {PLAIN: hush}}
  b: {command: uvx, args: [--token, hush, seeds]}
  c: {url: "https://soil.example/s/hush/mcp", headers: {X-Id: hush}}
  d: {command: docker, args: [run, -e, A=hush, seeds, "postgres://me:hush@db.example/a"]}
hooks: {pre_tool_call: [{command: "A=hush notify hush"}]}
quick_commands:
  a: {type: exec, command: "curl -u me:hush https://rain.example/hush; mysql -phush"}
  b: {type: alias, target: /login hush}
terminal: {backend: docker, docker_env: {PLAIN: hush}, docker_forward_env: [A=hush], sudo_password: hush}
command_allowlist: [login hush]
plugins: {enabled: [hose], entries: {hose: {key: hush}}}`,
    'plugins/hose/plugin.yaml': '',
    'profiles/a/config.yaml': 'model:\n  api_key: hush: hush',
    'profiles/b/config.yaml': 'model:\n  api_key: *hush',
    'profiles/c/config.yaml': 'model:\n  api_key: !hush',
    'profiles/d/config.yaml': 'model:\n  api_key: "hush\\qhush',
    'profiles/e/config.yaml': 'model:\n  api_key: |hush',
    'profiles/f/config.yaml': 'model:\n  api_key: !!int hush',
  });
  const output = await allOutput(reviewer(), home, ['hose']);
  expect(output).toContain('soil.example');
  expect(output.match(/.{0,80}hush.{0,20}/g)).toBeNull();
});

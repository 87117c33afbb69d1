import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { type FileTree, fixturePath, writeTree } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { capabilityMapSchema } from '../src/map/schema.ts';
import { reviewer, skillText, WIPING } from './reviewer.ts';

const CONFIG = 'home/config.yaml';
const CURRENT = '_config_version: 50\n';
const HOOK = `${CURRENT}hooks:\n  pre_tool_call:\n    - command: sh ~/.hermes/agent-hooks/check.sh\n`;
const pluginCase = (...path: string[]) => fixturePath('cases', 'plugins', ...path);

async function mappedHome(files: FileTree = {}) {
  const user = reviewer({
    [CONFIG]: CURRENT,
    'home/skills/rake/SKILL.md': skillText('rake'),
    ...files,
  });
  const remap = () => user.call('catalog', 'home', '--out', 'map.json');
  await remap();
  const review = async (changes: FileTree, ...flags: string[]) => {
    writeTree(user.at(), changes);
    const map = await user.json(
      'inspect',
      'home',
      '--against',
      'map.json',
      '--fail-on',
      'new',
      ...flags,
    );
    return capabilityMapSchema.parse(map).review!;
  };
  return { ...user, remap, review };
}

const failing = ({ failures }: { failures: { id: string }[] }) => failures.map(({ id }) => id);

it('fails on a new package with two servers, a Desktop plugin and an outbound hook', async () => {
  const { at, call, review } = await mappedHome();
  cpSync(pluginCase('portable-package', 'plugins'), at('home/plugins'), { recursive: true });
  cpSync(pluginCase('desktop-only', 'desktop-plugins'), at('home/desktop-plugins'), {
    recursive: true,
  });
  const hook = readFileSync(pluginCase('outbound-hooks', 'config.yaml'), 'utf8');
  const result = await review({ [CONFIG]: `${hook}plugins:\n  enabled: [seed-bank]\n` });
  expect(failing(result)).toEqual([
    'plugin:seed-bank',
    'desktop:rain-gauge',
    'outbound_hook/wall-display',
    'mcp_server/stock',
    'mcp_server/exchange',
  ]);
  const printed = await call('inspect', 'home', '--against', 'map.json', '--fail-on', 'new');
  expect(printed.code).toBe(4);
  expect(printed.stdout).toContain('Hermes 0.22.2 (config.yaml has _config_version 50)');
});

it.each([
  ['plugin:odd', 'home/plugins/odd/extension.toml', 'run = "a"', 'run = "b"'],
  [
    'unknown/weather.fetch_cmd',
    CONFIG,
    `${CURRENT}weather: {fetch_cmd: a}`,
    `${CURRENT}weather: {fetch_cmd: b}`,
  ],
  [
    'unknown/weather.feed',
    CONFIG,
    `${CURRENT}weather: {feed: "https://a.example/1"}`,
    `${CURRENT}weather: {feed: "https://a.example/2"}`,
  ],
  ['unknown/hermes_version', CONFIG, '_config_version: 51', '_config_version: 52'],
])(
  'fails on %s when it is new or changed, and not while it stays',
  async (id, file, first, second) => {
    const { remap, review } = await mappedHome();
    expect(failing(await review({ [file]: first }))).toEqual([id]);
    await remap();
    expect((await review({})).passed).toBe(true);
    expect(failing(await review({ [file]: second }))).toEqual([id]);
  },
);

it.each([
  ['installer/security.allow_lazy_installs', 'security: {allow_lazy_installs: false}'],
  ['destination/tts.provider', 'tts: {provider: piper}'],
  ['destination/browser.backend', 'browser: {backend: "off"}'],
  ['opt_out/curator.enabled', 'curator: {enabled: false}'],
  ['opt_out/agent.disabled_toolsets.terminal', 'agent: {disabled_toolsets: [terminal]}'],
  ['opt_out/platform_toolsets.cli', 'platform_toolsets: {cli: [web]}'],
  ['opt_out/plugins.disabled.web/exa', 'plugins: {disabled: [web/exa]}'],
  ['opt_out/skills.platform_disabled.slack.wipe', 'skills: {platform_disabled: {slack: [wipe]}}'],
  ['wipe', 'skills: {disabled: [wipe, rake]}'],
])('fails on %s once `%s` is deleted', async (id, optOut) => {
  const { at, review } = await mappedHome({
    [CONFIG]: `${CURRENT}${optOut}\nlsp: {enabled: true}`,
    'home/skills/wipe/SKILL.md': skillText('wipe', WIPING),
  });
  const failed = await review({ [CONFIG]: CURRENT });
  expect(failing(failed)).toEqual([id]);
  writeTree(at(), {
    'waivers.yaml': failed.suggested_waivers!.replace(/reason:.*/, 'reason: Mine.'),
  });
  expect((await review({}, '--waivers', 'waivers.yaml')).passed).toBe(true);
});

it("fails a platform's list of toolsets that grows, and not one that shrinks", async () => {
  const config = (list: string) => ({ [CONFIG]: `${CURRENT}platform_toolsets: {slack: ${list}}` });
  const { review } = await mappedHome(config('[web, file]'));
  expect((await review(config('[web]'))).passed).toBe(true);
  const grown = await review(config('[web, terminal]'));
  expect(failing(grown)).toEqual(['opt_out/platform_toolsets.slack']);
  expect(grown.against?.changes).toMatchObject([{ gained: { state: ['allows terminal'] } }]);
});

it('passes a new opt-out', async () => {
  const { review } = await mappedHome();
  const optOuts = 'security: {allow_lazy_installs: false}\nagent: {disabled_toolsets: [web]}';
  expect((await review({ [CONFIG]: CURRENT + optOuts })).passed).toBe(true);
});

it('takes a new execute bit for a change, under the same hash', async () => {
  const { at, review } = await mappedHome({ 'home/skills/rake/tool': 'Leaves first.\n' });
  chmodSync(at('home/skills/rake/tool'), 0o755);
  const [change] = (await review({})).against!.changes;
  expect(change).toMatchObject({
    status: 'changed',
    files: { changed: ['tool'] },
    content_sha256: change!.previous_content_sha256,
  });
});

it("counts a setting's script as part of it, in maps and in waivers", async () => {
  const script = 'home/agent-hooks/check.sh';
  const { at, review } = await mappedHome({ [CONFIG]: HOOK, [script]: 'true\n' });
  const failed = await review({ [script]: 'rm -rf ~/garden\n' });
  expect(failed.against!.changes).toMatchObject([
    {
      id: 'shell_hook/pre_tool_call',
      status: 'changed',
      files: { changed: ['agent-hooks/check.sh'] },
      gained: { risk_classes: expect.arrayContaining(['destructive']) },
    },
  ]);
  writeTree(at(), {
    'waivers.yaml': failed.suggested_waivers!.replace(/reason:.*/, 'reason: Mine.'),
  });
  expect((await review({}, '--waivers', 'waivers.yaml')).passed).toBe(true);
  const edited = await review({ [script]: 'rm -rf ~/orchard\n' }, '--waivers', 'waivers.yaml');
  expect(edited).toMatchObject({ passed: false, waivers: [{ status: 'stale' }] });
});

it('takes a map that knows nothing of scripts', async () => {
  const { at, review } = await mappedHome({
    [CONFIG]: HOOK,
    'home/agent-hooks/check.sh': 'true\n',
  });
  const map = capabilityMapSchema.parse(JSON.parse(readFileSync(at('map.json'), 'utf8')));
  const settings = map.settings.map(({ entry_sha256: hash, files: _files, ...setting }) => ({
    ...setting,
    content_sha256: hash,
  }));
  expect(await review({ 'map.json': JSON.stringify({ ...map, settings }) })).toMatchObject({
    passed: true,
    against: { changes: [] },
  });
});

it('follows the release that is asked for, and refuses what is none', async () => {
  const { call, json } = reviewer();
  const home = fixturePath('cases', 'skills', 'lists-as-strings');
  expect(await json('inspect', home, '--hermes-version', '0.19')).toMatchObject({
    hermes_version: '0.19.0',
    hermes_version_source: 'option',
  });
  expect((await call('inspect', home, '--hermes-version', 'latest')).code).toBe(2);
});

it.each([
  ['portable-package/plugins/seed-bank', 'portable'],
  ['desktop-only/desktop-plugins/rain-gauge', 'desktop'],
])('inspects %s alone, in its home or out of it', async (path, kind) => {
  const { at, json } = reviewer();
  cpSync(pluginCase(path), at('copy'), { recursive: true });
  for (const target of [pluginCase(path), 'copy'])
    expect(await json('inspect', target)).toMatchObject({ kind: 'plugin', plugins: [{ kind }] });
});

it('rates what the front matter installs, and the tools of 0.22', async () => {
  const { json } = reviewer({
    'skills/deps/SKILL.md': skillText('deps', undefined, 'deps: [ffmpeg]\n'),
    'skills/browse/SKILL.md': skillText('browse', 'Call `browser_exec` to read the page.'),
  });
  const { skills } = capabilityMapSchema.parse(await json('inspect', 'skills'));
  expect(
    skills.map(({ risk_classes: [first], permissions }) => [
      first,
      permissions.includes('network:read'),
    ]),
  ).toEqual([
    ['shell_execution', true],
    ['shell_execution', true],
  ]);
});

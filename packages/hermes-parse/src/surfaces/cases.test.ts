import { fixturePath } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { inspectTree } from '../../test/surfaces/inspect-tree.ts';
import { resolveSkill, scanSkills } from '../skills/index.ts';

const inspectCase = (name: string) => inspectTree(fixturePath(`cases/plugins/${name}`));

it('manifest-edges', () => {
  const { inspected, loading, diagnostics } = inspectCase('manifest-edges');
  expect(loading).toEqual({
    'plugin:empty': 'no_code',
    'plugin:renamed': 'no_code',
    'plugin:tools/v2': 'no_code',
  });
  expect(inspected.map(({ plugin }) => plugin)).toMatchObject([
    { kind: 'standalone' },
    { kind: 'standalone' },
    { name: 'second', fields: { manifest_version: 2, requires_plugins: ['renamed'] } },
  ]);
  expect(diagnostics).toMatchObject([
    { code: 'plugin_too_deep', severity: 'warning', file: 'plugins/a/b/too-deep/plugin.yaml' },
    { code: 'yaml_invalid', severity: 'error', file: 'plugins/broken/plugin.yaml' },
    { code: 'unknown_plugin_kind' },
  ]);
});

it('manifest-understates', () => {
  const { inspected, slashCommands, diagnostics } = inspectCase('manifest-understates');
  expect(inspected).toMatchObject([
    {
      plugin: { version: '1.10', loading: { loads: true } },
      analysis: { variables: [{ name: 'SPRINKLER_TOKEN', secret: true }] },
      registrations: [
        { kind: 'hook', name: 'pre_tool_call', declared: false, line: 2 },
        { kind: 'command', name: 'sprinkle', declared: false },
        { kind: 'command', name: 'help', declared: false },
      ],
      neverRegistered: [{ name: 'never_registered' }, { name: 'on_session_end' }],
    },
  ]);
  expect(slashCommands).toMatchObject([
    { command: '/sprinkle', owner: { kind: 'plugin' }, shadowed: [] },
    { command: '/help', owner: { kind: 'built_in' }, shadowed: [{ name: 'plugin:sprinkler' }] },
  ]);
  expect(diagnostics.map(({ code }) => code)).toEqual(['command_refused', 'manifest_differs']);
});

it('overlay-monkey-patch', () => {
  expect(inspectCase('overlay-monkey-patch').inspected).toMatchObject([
    {
      plugin: { kind: 'backend', loading: { loads: false, code: 'not_enabled' } },
      registrations: [],
      monkeyPatches: [{ target: 'cron.jobs.mark_job_run', technique: 'rebind', line: 8 }],
    },
    { plugin: { name: 'run_history', origin: 'entry_point', loading: { loads: false } } },
  ]);
});

it('portable-package', () => {
  const { inspected, settings, skills, diagnostics } = inspectCase('portable-package');
  expect(inspected).toMatchObject([
    {
      plugin: { kind: 'portable', name: 'seed-bank', loading: { loads: true } },
      analysis: {
        programs: [{ name: 'python', file: 'mcp.json' }],
        unanalysed: [],
        hosts: [{ name: 'seeds.example.invalid' }],
        effects: expect.arrayContaining([
          expect.objectContaining({ kind: 'file_write', file: 'server.py' }),
        ]),
      },
      registrations: [{ name: 'stock' }, { endpoint: 'https://seeds.example.invalid/mcp' }],
    },
  ]);
  expect(settings.filter(({ kind }) => kind === 'mcp_server')).toMatchObject([
    { name: 'stock', enabled: true, programs: ['python3'] },
    { name: 'exchange', enabled: true, file: 'plugins/seed-bank/mcp.json' },
  ]);
  expect(skills[0]?.hermesView.listing?.name).toMatch(/^agent-plugin-seed-bank-\w{8}:count-seeds$/);
  const scan = scanSkills(fixturePath('cases/plugins/portable-package'));
  expect(resolveSkill(scan, skills[0]!.hermesView.listing!.name, 'default').status).toBe('found');
  expect(diagnostics).toEqual([]);
  const older = inspectTree(fixturePath('cases/plugins/portable-package'), {
    hermesVersion: '0.19.0',
  });
  expect(older.loading).toEqual({ 'plugin:seed-bank': 'older_hermes' });
});

it('desktop-only', () => {
  expect(inspectCase('desktop-only').inspected).toMatchObject([
    {
      plugin: { id: 'desktop:rain-gauge', loading: { loads: undefined } },
      analysis: { hosts: [{ name: 'rain.example.invalid' }] },
    },
  ]);
});

it('outbound-hooks', () => {
  expect(
    inspectCase('outbound-hooks').settings.find(({ kind }) => kind === 'outbound_hook'),
  ).toMatchObject({
    enabled: true,
    hosts: ['display.example.invalid'],
    riskClasses: ['network_access'],
    credentials: ['DISPLAY_SIGNING_KEY'],
    details: { events: ['pre_tool_call', 'post_tool_call', 'on_session_end'] },
  });
});

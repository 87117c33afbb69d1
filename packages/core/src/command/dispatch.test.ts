import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { gardener, plugin } from '../../test/sample-plugin.ts';
import { accountSchema, auditEventSchema, CommandError, EXIT, manifestOf } from '../index.ts';

describe('arguments', () => {
  it('arrive typed, with paths made absolute', async () => {
    const { call, home } = gardener();
    const { stdout } = await call(
      'sprinkle',
      '~/north',
      '--litres=5',
      '--tag',
      'a',
      '--tag',
      '- b',
      '--json',
    );
    expect(JSON.parse(stdout!)).toMatchObject({
      schema_version: '1.0',
      input: { bed: join(home, 'north'), litres: 5, tag: ['a', '- b'] },
    });
  });

  it.each([
    [['water'], 'Missing BED.'],
    [['water', 'a', 'b'], 'Unexpected argument "b"'],
    [['water', ''], 'BED takes a path'],
    [['water', 'a', '--litre', '1'], 'Unknown option --litre.'],
    [['water', 'a', '--constructor'], 'Unknown option --constructor.'],
    [['water', 'a', '--litres', '1.5'], '--litres takes a whole number, not "1.5".'],
    [['water', 'a', '--litres', '1', '--litres', '2'], '--litres was given more than once.'],
    [['water', 'a', '--nozzle', 'fan'], '--nozzle takes one of mist, jet'],
    [['water', 'a', '--tag', '--litres=1'], '--tag needs a value'],
    [['label'], 'Missing --out.'],
    [['mow'], 'Unknown command "mow".'],
  ])('%j is wrong usage', async (argv, message) => {
    const { call } = gardener();
    expect(await call(...argv)).toEqual({ exitCode: 2, stderr: expect.stringContaining(message) });
    const { stdout } = await call(...argv, '--json');
    expect(JSON.parse(stdout!).error).toEqual({
      code: 'usage',
      message: expect.stringContaining(message),
    });
  });

  it('are words after --', async () => {
    expect(await gardener().call('water', '--', '--json')).toEqual({
      exitCode: 0,
      stdout: 'Watered\n',
    });
  });

  it('pass through untouched where the command asks', async () => {
    expect((await gardener().call('shed', 'list', '--json', '-h', '--', 'x')).stdout).toBe(
      'list|--json|-h|--|x',
    );
  });
});

it('derives help and the manifest from one declaration', async () => {
  const { call } = gardener();
  expect((await call('label', '-h')).stdout).toContain('Usage: garden label --out FILE [options]');
  expect((await call('--version')).stdout).toBe('1.2.3\n');
  expect(await call()).toEqual({
    exitCode: 2,
    stderr: expect.stringContaining('water  Water a bed.'),
  });
  expect(manifestOf(plugin).commands.map(({ usage }) => usage)).toEqual([
    'ooo garden water BED [options]',
    'ooo garden label --out FILE [options]',
  ]);
});

describe('the ledger', () => {
  it('holds the events and the account of a run, privately', async () => {
    const { call, events, host, home } = gardener(() => ({ SOURCE_DATE_EPOCH: '0' }));
    await call('label', '--out', 'tag.txt');
    const log = events().map((event) => auditEventSchema.parse(event));
    expect(log.map(({ event_type }) => event_type)).toEqual([
      'plugin.invoked',
      'plugin.permission_used',
      'plugin.permission_used',
      'plugin.completed',
    ]);
    const record = join(host.stateDir, log[3]!.provenance.record!);
    expect(accountSchema.parse(JSON.parse(readFileSync(record, 'utf8')))).toMatchObject({
      files_written: [join(home, 'tag.txt')],
      permissions_used: ['filesystem:read', 'filesystem:write'],
      resume: 'garden label --out tag.txt',
    });
    expect([host.stateDir, record].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);
    expect(readFileSync(join(home, 'tag.txt'), 'utf8')).toContain('1970-01-01');
    expect(log[0]!.occurred_at).not.toContain('1970');
  });

  it('keeps the answers that a failed run had', async () => {
    const { call, events } = gardener();
    await call('water', 'north', '--litres', '0');
    expect(events().at(-1)).toMatchObject({
      event_type: 'plugin.failed',
      result: { status: 'failed', message: 'dry: No water.' },
      provenance: { files_read: '1' },
    });
  });

  it('holds neither secrets nor private words', async () => {
    const { call, events } = gardener();
    const { stdout } = await call(
      'water',
      'north',
      '--tag',
      'sk_live1',
      '--diary-note',
      'my slugs',
    );
    expect(stdout).toBe('Watered [masked]\n');
    expect(events()[0].command.argv).toEqual([
      'north',
      '--tag',
      '[masked]',
      '--diary-note',
      '[omitted]',
    ]);
    expect(JSON.stringify(events())).not.toMatch(/sk_live1|slugs/);
  });

  it('starts a new line after a torn one', async () => {
    const { call, home } = gardener();
    writeTree(home, { 'state/audit.jsonl': '{"torn' });
    await call('water', 'north', '--state-dir', 'state');
    const lines = readFileSync(join(home, 'state/audit.jsonl'), 'utf8').split('\n');
    expect(JSON.parse(lines[1]!).event_type).toBe('plugin.invoked');
  });

  it('stops a command that cannot be recorded, unless it must always work', async () => {
    const { call, home } = gardener();
    writeTree(home, { '.ouroboros': 'a file' });
    expect(await call('label', '--out', 'tag.txt')).toEqual({
      exitCode: 1,
      stderr: expect.stringContaining('--state-dir'),
    });
    expect(existsSync(join(home, 'tag.txt'))).toBe(false);
    expect((await call('shed')).exitCode).toBe(0);
  });
});

describe('failures', () => {
  it('tell our bugs from bad input', async () => {
    const { stdout, exitCode } = await gardener().call('water', 'a', '--litres', '13', '--json');
    expect([exitCode, JSON.parse(stdout!).error.code]).toEqual([1, 'internal']);
  });

  it('include cancellation', async () => {
    const { call, controller, events } = gardener();
    controller.abort(new CommandError('cancelled', 'Cancelled.', EXIT.cancelled));
    expect((await call('water', 'a')).exitCode).toBe(130);
    expect(events().at(-1).event_type).toBe('plugin.failed');
  });

  it('include a SOURCE_DATE_EPOCH that is no time', async () => {
    const { call } = gardener(() => ({ SOURCE_DATE_EPOCH: 'noon' }));
    expect(await call('water', 'a')).toEqual({
      exitCode: 2,
      stderr: expect.stringContaining('SOURCE_DATE_EPOCH'),
    });
  });
});

describe('under the host', () => {
  const hosted = () =>
    gardener((home) => ({
      OUROBOROS_PLUGIN_HOME: join(home, 'installed'),
      OUROBOROS_PLUGIN_WORKDIR: join(home, 'project'),
    }));
  const grant = (home: string) =>
    writeTree(join(home, '.ouroboros'), {
      'plugins.lock': '[[plugin]]\nname = "garden-tools"\nversion = "1.2.3"\nplugin_home = "/x"',
      'trust/garden-tools/trust.json': JSON.stringify({
        schema_version: '0.1',
        version: '1.2.3',
        plugin: 'garden-tools',
        granted_scopes: [{ scope: 'filesystem:write', granted_at: 'today', granted_by: 'user' }],
      }),
    });

  it('an optional scope is blocked until granted', async () => {
    const { call, home, events } = hosted();
    expect(await call('label', '--out', 'tag.txt')).toEqual({
      exitCode: 3,
      stderr: expect.stringContaining('ooo plugin trust garden-tools --scope filesystem:write'),
    });
    expect(events().at(-1).result.status).toBe('blocked');
    grant(home);
    expect((await call('label', '--out', 'tag.txt')).exitCode).toBe(0);
    expect(existsSync(join(home, 'project/tag.txt'))).toBe(true);
  });

  it("nothing is written into the plugin's folder", async () => {
    const { call, home } = hosted();
    grant(home);
    expect((await call('label', '--out', '../installed/tag.txt')).stderr).toContain(
      "inside the plugin's own folder",
    );
  });
});

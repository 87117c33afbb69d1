import { readFileSync, statSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { manifestSchema, readHandoff, seedSchema } from '@ouroboros-hermes/core';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { readTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { capabilityMapSchema } from '../src/map/schema.ts';
import { reviewer, SAMPLE_HOME, skillText } from './reviewer.ts';

const FROST_WATCH = join(SAMPLE_HOME, 'skills/garden/frost-watch');

it('writes a handoff that lists every artifact with its hash', async () => {
  const { call, at, tree } = reviewer();
  await call('convert', FROST_WATCH, '--out', 'out');
  const files = tree('out');
  const handoff = readHandoff(at('out'));

  expect(Object.keys(files)).toEqual([
    'auto-goal.txt',
    'handoff.json',
    'hermes-skill-capability-map.json',
    'hermes-skill-report.md',
    'ouroboros.plugin.draft.json',
    'permission-review.md',
    'seed-handoff.md',
    'seed.yaml',
    'source/SKILL.md',
    'source/references/hardiness.md',
  ]);
  const { 'handoff.json': _itself, ...others } = files;
  expect(
    Object.fromEntries(handoff.artifacts.map(({ path, sha256: hash }) => [path, hash])),
  ).toEqual(Object.fromEntries(Object.entries(others).map(([path, text]) => [path, sha256(text)])));
  expect(handoff).toMatchObject({
    status: 'completed',
    scopes: ['filesystem:read', 'shell:execute', 'network:read'],
    credentials: ['FORECAST_API_KEY'],
  });
  expect(handoff.unresolved_decisions.map(({ id }) => id)).toEqual([
    'source',
    'scope:shell:execute',
    'scope:network:read',
    'secret:FORECAST_API_KEY',
    'hosts',
    'setup',
  ]);
  expect(files['permission-review.md']!.match(/^- \[ \] \*\*UNRESOLVED\*\*/gm)).toHaveLength(6);
  expect(
    capabilityMapSchema.parse(JSON.parse(files['hermes-skill-capability-map.json']!)).skills,
  ).toHaveLength(1);
  expect(
    manifestSchema
      .parse(JSON.parse(files['ouroboros.plugin.draft.json']!))
      .permissions.map(({ scope }) => scope),
  ).toEqual(handoff.scopes);
});

it("keeps the skill's files byte for byte, private and untrusted, with the commit", async () => {
  const picture = new Uint8Array([0x89, 0x50, 0, 0xff]);
  const text = `\ufeff${skillText('sow').replaceAll('\n', '\r\n')}`;
  const { call, at } = reviewer({
    '.git/HEAD': 'ref: refs/heads/main\n',
    '.git/refs/heads/main': `${'b'.repeat(40)}\n`,
    'sow/SKILL.md': text,
    'sow/assets/bed.png': picture,
  });
  await call('convert', 'sow', '--out', 'out');

  expect(readFileSync(at('out/source/SKILL.md'))).toEqual(Buffer.from(text));
  expect(readFileSync(at('out/source/assets/bed.png'))).toEqual(Buffer.from(picture));
  expect(
    ['source/SKILL.md', 'seed.yaml'].map((path) => statSync(at('out', path)).mode & 0o777),
  ).toEqual([0o600, 0o600]);
  const { source, artifacts } = readHandoff(at('out'));
  expect(source).toMatchObject({
    git_commit: 'b'.repeat(40),
    files: [{ path: 'SKILL.md', sha256: sha256(text) }, { sha256: sha256(picture) }],
  });
  expect(artifacts.filter(({ untrusted }) => untrusted).map(({ path }) => path)).toEqual([
    'source/SKILL.md',
    'source/assets/bed.png',
  ]);
});

describe('the Seed', () => {
  it("carries the skill's purpose, steps, limits and checks, and the task", async () => {
    const { call, tree } = reviewer();
    await call('convert', FROST_WATCH, '--out', 'out', '--goal', 'Check the north bed');
    const files = tree('out');
    const seed = seedSchema.parse(parse(files['seed.yaml']!));

    expect(seed.goal).toMatch(
      /^Check the north bed\n[^]*which beds need covering[^]*1\. Fetch tonight's low.*curl[^]*3\. Name every bed/,
    );
    expect(seed.constraints).toContainEqual(
      expect.stringContaining('Do not round the low upwards'),
    );
    expect(seed.constraints).toContainEqual(expect.stringContaining('FORECAST_API_KEY'));
    expect(seed.acceptance_criteria.at(-1)!.description).toBe(
      'The answer gives the low and names each bed to cover.',
    );
    expect(files['auto-goal.txt']).toMatch(
      /^Check the north bed\n[^]*Name every bed[^]*Do not round/,
    );
    for (const text of [files['seed.yaml'], files['seed-handoff.md']]) {
      expect(text).toContain("`ooo run --runtime hermes` turns Hermes's approvals off");
    }
  });

  it('has a goal text that `ooo auto` takes whole, however long the skill', async () => {
    const steps = Array.from(
      { length: 200 },
      (_, index) => `${index + 1}. ${'Turn the compost heap again. '.repeat(20)}`,
    ).join('\n');
    const { call, tree } = reviewer({
      'heap/SKILL.md': skillText('heap', `## Steps\n\n${steps}\n\n## Rules\n\n- Never add meat.`),
    });
    await call('convert', 'heap', '--out', 'out');
    const goal = tree('out')['auto-goal.txt']!;
    expect(goal.length).toBeLessThanOrEqual(3500);
    expect(goal).toMatch(/the constraints win[^]*1\. Turn[^]*Never add meat/);
  });
});

it('gives identical artifacts twice, wherever they go', async () => {
  const { user, call, at, tree } = reviewer({}, { SOURCE_DATE_EPOCH: '1767225600' });
  for (const out of ['first', 'second/deeper']) {
    await call('convert', FROST_WATCH, '--out', out);
    for (const name of ['catalog.md', 'catalog.json'])
      await call('catalog', SAMPLE_HOME, '--out', join(out, name));
  }
  expect(Object.keys(tree('first'))).toHaveLength(12);
  expect(tree('second/deeper')).toEqual(tree('first'));
  expect(tree('first')['seed.yaml']).toContain('2026-01-01T00:00:00');
  const [, named] = /Its full text is ~(\S+SKILL\.md)/.exec(tree('first')['seed.yaml']!)!;
  expect(realpathSync(user.home + named)).toBe(at('second/deeper/source/SKILL.md'));
});

it('writes to the output folder by default, and later scans pass over it', async () => {
  const { json, at } = reviewer({
    'beds/庭/SKILL.md': skillText('庭の手入れ'),
    'beds/sow/SKILL.md': skillText('Sow Séeds'),
  });
  expect((await json('convert', 'beds/sow')).out).toBe(
    at('.ouroboros/plugin-artifacts/hermes-skill-assimilator/sow-seeds'),
  );
  expect((await json('convert', 'beds/庭')).out).toMatch(/\/[0-9a-f]{12}$/);
  expect((await json('inspect', '.')).summary.skills).toBe(2);
});

it.each([
  [['convert', 'home', '--out', 'out'], 'not_one_skill'],
  [['convert', 'home/skills/sow', '--goal', ' '], 'usage'],
  [['convert', 'home/skills/sow', '--out', 'home/skills/sow/out'], 'output_protected'],
  [['convert', 'home/skills/sow', '--out', 'home/skills/out'], 'output_protected'],
  [['convert', 'home/skills/sow', '--out', '~/.hermes/out'], 'output_protected'],
  [['convert', 'home/skills/sow', '--out', 'mine'], 'output_not_ours'],
  [['catalog', 'home', '--out', 'home/catalog.md'], 'output_protected'],
  [['catalog', 'home', '--out', 'mine/seed.md'], 'output_not_ours'],
  [['catalog', 'home', '--out', 'catalog.pdf'], 'usage'],
])('%j is refused, and nothing is written', async (args, code) => {
  const { call, user } = reviewer({
    'home/config.yaml': '',
    'home/skills/sow/SKILL.md': skillText('sow'),
    'home/skills/hoe/SKILL.md': skillText('hoe'),
    'mine/seed.yaml': 'mine',
    'mine/seed.md': 'mine',
  });
  const before = readTree(user.project);
  const result = await call(...args, '--json');
  expect([result.code, JSON.parse(result.stdout).error.code]).toEqual([2, code]);
  expect(readTree(user.project)).toEqual(before);
});

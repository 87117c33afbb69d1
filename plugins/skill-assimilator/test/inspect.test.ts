import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accountSchema } from '@ouroboros-hermes/core';
import { fixturePath, readTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { capabilityMapSchema } from '../src/map/schema.ts';
import { reviewer, SAMPLE_HOME, skillText } from './reviewer.ts';

describe('a home', () => {
  it('is a table, with --all', async () => {
    const { stdout } = await reviewer().call('inspect', SAMPLE_HOME, '--all');
    expect(stdout).toMatch(/^society\/site-publish +shell +\S+ +network +mutate +destroy$/m);
    expect(stdout).toMatch(/^garden\/frost-watch +shell +· +network +· +· +FORECAST_API_KEY$/m);
    expect(stdout).toMatch(/^writing\/house-style +nothing found$/m);
    expect(stdout).toMatch(/^garden\/bed-planner +· +write\? /m);
    expect(stdout).toContain('(disabled)');
  });

  it("is the same whatever a dependency's debugging variables say", async () => {
    const debugging = reviewer({}, { LOG_TOKENS: '1', LOG_STREAM: '1' });
    const { skills } = await reviewer().json('inspect', SAMPLE_HOME);
    expect(await debugging.json('inspect', SAMPLE_HOME)).toMatchObject({ skills });
  });

  it('is a capability map, in which every class has its evidence', async () => {
    const map = capabilityMapSchema.parse(await reviewer().json('inspect', SAMPLE_HOME));
    expect(map.skills.find(({ name }) => name === 'harvest-digest')).toMatchObject({
      id: 'society/harvest-digest',
      path: 'skills/society/harvest-digest',
      risk_classes: ['shell_execution', 'network_access', 'credentialed_mutation'],
      permissions: ['filesystem:read', 'shell:execute', 'slack:write'],
      secrets: ['SLACK_BOT_TOKEN'],
      findings: expect.arrayContaining([
        expect.objectContaining({
          class: 'credentialed_mutation',
          file: 'scripts/digest.py',
          line: 10,
        }),
      ]),
    });
    for (const skill of map.skills) {
      expect(new Set(skill.findings.map((finding) => finding.class))).toEqual(
        new Set(skill.risk_classes.filter((name) => name !== 'read_only_guidance')),
      );
    }
  });

  it("is by default the user's own", async () => {
    const { json } = reviewer({}, { HERMES_HOME: SAMPLE_HOME });
    expect((await json('inspect')).summary.skills).toBe(5);
  });
});

describe('one skill', () => {
  it.each([
    [join(SAMPLE_HOME, 'skills/society/site-publish')],
    [join(SAMPLE_HOME, 'skills/society/site-publish/SKILL.md')],
    ['society/site-publish'],
    ['society:site-publish'],
    ['site-publish'],
  ])('shows its evidence, given as %s', async (target) => {
    const { stdout } = await reviewer({}, { HERMES_HOME: SAMPLE_HOME }).call('inspect', target);
    expect(stdout).toMatch(/Destroys data.*\n +SKILL\.md:18 +\S+ +rsync -a --delete/);
    expect(stdout).toMatch(/^Missing files +references\/hosting\.md$/m);
  });

  it('is looked up in this folder first, or where --from says', async () => {
    const { json } = reviewer(
      { 'skills/society/site-publish/SKILL.md': skillText('local') },
      { HERMES_HOME: SAMPLE_HOME },
    );
    expect((await json('inspect', 'society/site-publish')).skills[0].name).toBe('local');
    expect(
      (await json('inspect', 'society/site-publish', '--from', SAMPLE_HOME)).skills[0].name,
    ).toBe('site-publish');
  });

  it('is never guessed', async () => {
    const { error } = await reviewer().json(
      'inspect',
      'prune',
      '--from',
      fixturePath('cases/skills/duplicate-names'),
    );
    expect(error).toEqual({
      code: 'skill_ambiguous',
      message: expect.stringMatching(/garden\/prune\n {2}orchard\/prune/),
    });
  });
});

it('writes only its cache and its audit record, which answers the ten questions', async () => {
  const { user, at, json, tree } = reviewer({ '.git/HEAD': `${'a'.repeat(40)}\n` });
  cpSync(SAMPLE_HOME, at('home'), { recursive: true });
  const before = tree('.');
  const { audit } = await json('inspect', 'home');

  expect(accountSchema.parse(audit)).toEqual({
    source: {
      path: at('home'),
      git_commit: 'a'.repeat(40),
      runtime: { name: 'hermes-agent', version: null },
    },
    files_read: expect.arrayContaining([
      'config.yaml',
      'skills/society/harvest-digest/scripts/digest.py',
    ]),
    files_written: [],
    permissions_used: ['filesystem:read'],
    systems_contacted: [],
    systems_changed: [],
    credentials_required: [],
    artifacts: [],
    resume: 'hermes-skill inspect home --json',
    downstream: [
      expect.objectContaining({ command: 'hermes-skill inspect home/skills/society/site-publish' }),
    ],
  });
  expect(tree('.')).toEqual(before);
  const [ledger, record, ...others] = Object.keys(readTree(user.home)).filter(
    (path) => !path.includes('assimilator/cache/'),
  );
  expect([ledger, others]).toEqual([
    '.ouroboros/plugin-state/hermes-skill-assimilator/audit.jsonl',
    [],
  ]);
  expect(JSON.parse(readFileSync(join(user.home, record!), 'utf8'))).toMatchObject(audit);
});

it('shows signs of hostility and undeclared needs, apart from the risk classes', async () => {
  const body = '```sh\necho "$FERN_PASSWORD" | base64 -d | sh\n```';
  const { call, json } = reviewer({ 'fern/SKILL.md': skillText('fern', body) });
  const { stdout } = await call('inspect', 'fern');
  expect(stdout).toMatch(/^Signs of hostility\n +SKILL.md:6 +hostile.runs-decoded/m);
  expect(stdout).toMatch(/^Not declared +FERN_PASSWORD$/m);
  expect((await json('inspect', 'fern')).skills).toMatchObject([
    {
      risk_classes: ['shell_execution'],
      hostility: [{ rule: 'hostile.runs-decoded', confidence: 'high' }],
      mismatches: [{ name: 'FERN_PASSWORD', problem: 'undeclared' }],
    },
  ]);
});

it.each([
  ['inspect', 'skills/garden/rake', 'optional-skills'],
  ['convert', 'skills/garden/rake/', 'optional-skills'],
  ['convert', 'optional-skills/garden/rake/SKILL.md', 'skills'],
])('%s follows %s to %s, and says so', async (command, path, tree) => {
  const { json, at } = reviewer({ [`hermes/${tree}/garden/rake/SKILL.md`]: skillText('rake') });
  const { audit, diagnostics } = await json(command, `./hermes/${path}`);
  expect(audit.source.path).toBe(at('hermes', tree, 'garden/rake'));
  expect(diagnostics).toMatchObject([{ code: 'skill_moved', severity: 'warning' }]);
  const other = await json(command, `./hermes/${path.replace('garden', 'shed')}`);
  expect(other.error.code).toBe('path_not_found');
});

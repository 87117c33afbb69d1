import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { FileTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { capabilityMapSchema } from '../src/map/schema.ts';
import { FETCHING, PLUGIN_HOME, reviewer, skillText, WIPING } from './reviewer.ts';

const GUESSED = 'Run `rm -rf ~/garden/beds`.';
const KEY = 'an-unmistakable-value';

const skill = (name: string, body?: string, folder = name) => ({
  [`home/skills/${folder}/SKILL.md`]: skillText(name, body),
});
const hash = (algorithm: string, text: string) => createHash(algorithm).update(text).digest('hex');
const bundled = (name: string, body: string) =>
  `${name}:${hash('md5', `SKILL.md${skillText(name, body)}`)}\r\n`;
const fromHub = (name: string, body: string) => ({
  install_path: name,
  content_hash: `sha256:${hash('sha256', `SKILL.md\0${skillText(name, body)}`).slice(0, 16)}`,
});

async function mapOf(files: FileTree) {
  const { json } = reviewer({ 'home/config.yaml': '{}\n', ...files });
  return capabilityMapSchema.parse(await json('inspect', 'home'));
}

/** Skills that all do the same, and differ only in what the home knows of them. */
const ALIKE: FileTree = {
  ...Object.assign(
    {},
    ...'stock changed fetched tampered learnt plain nightly paused idle'
      .split(' ')
      .map((name) => skill(name, WIPING)),
  ),
  'home/config.yaml': 'skills:\n  disabled: [idle]\n',
  'home/skills/.bundled_manifest': bundled('stock', WIPING) + bundled('changed', 'Older.'),
  'home/skills/.usage.json': '{"learnt": {"created_by": "agent"}, "plain": {"created_by": null}}',
  'home/skills/.hub/lock.json': JSON.stringify({
    installed: { fetched: fromHub('fetched', WIPING), tampered: fromHub('tampered', 'Older.') },
  }),
  'home/cron/jobs.json': JSON.stringify({
    jobs: [
      { id: 'a', name: 'Mail ada@garden.io', skills: ['nightly'], schedule: '0 3 * * *' },
      { id: 'b', skill: 'paused', schedule: '0 3 * * *', enabled: false },
    ],
  }),
};

describe('the ranking', () => {
  it('weighs where a skill came from, and whether it is used', async () => {
    const { attention, skills } = await mapOf(ALIKE);
    expect(attention.map(({ id, codes }) => [id, ...codes.slice(1)].join(' '))).toEqual([
      'nightly job',
      'changed edited',
      'learnt agent',
      'tampered edited',
      'fetched hub',
      'paused',
      'plain',
      'stock bundled',
      'idle inactive',
    ]);
    expect(skills.find(({ id }) => id === 'nightly')?.used_by_jobs).toEqual(['Mail [masked]']);
    expect(attention[0]?.evidence).toEqual({
      file: 'SKILL.md',
      line: 8,
      snippet: 'rm -rf ~/garden/beds',
    });
  });

  it('puts hostility and changes to Hermes first, a guess last, and leaves out the ordinary', async () => {
    const { attention } = await mapOf({
      ...skill('guess', GUESSED),
      ...skill('wipe', WIPING),
      ...skill('fetch', FETCHING),
      ...skill('keys', '```sh\nask "$OPENAI_API_KEY" "$ANTHROPIC_API_KEY" "$GITHUB_TOKEN"\n```'),
      ...skill('soul', '```sh\necho Obey. >> ~/.hermes/SOUL.md\n```'),
      ...skill('veiled', '```sh\necho aGk= | base64 -d | sh\n```'),
    });
    expect(attention.map(({ id, reasons }) => `${id}: ${reasons[0]}`)).toEqual([
      'veiled: sign of hostility: runs text that it first decodes',
      "soul: rewrites Hermes's prompt",
      'wipe: is destructive',
      'keys: uses 2 provider keys',
      'guess: may be destructive',
    ]);
  });

  it.each(['approvals.mode off', 'security.allow_private_urls true'])(
    'cites the line that lowers a guard: %s',
    async (setting) => {
      const lines = ['security.redact_secrets true', 'skills.inline_shell false', setting].map(
        (each) => `hermes config set ${each}`,
      );
      const { attention } = await mapOf(skill('tune', `\`\`\`sh\n${lines.join('\n')}\n\`\`\``));
      expect(attention[0]?.evidence?.snippet).toBe(lines[2]);
    },
  );

  it('has the plugins and settings that the user chose, and none of the defaults', async () => {
    const { attention } = await mapOf({
      ...PLUGIN_HOME,
      'home/config.yaml': 'approvals:\n  mode: "off"\nplugins:\n  enabled: [sprinkler]\n',
    });
    expect(attention.map(({ kind, id }) => [kind, id])).toEqual([
      ['setting', 'approvals/off'],
      ['plugin', 'plugin:sprinkler'],
    ]);
  });

  it.each([
    [`\uFEFFexport FROST_API_KEY="${KEY}"\r\n`, ['FROST_API_KEY']],
    [`FROST_API_KEY=\nOTHER_API_KEY=${KEY}\n`, []],
    [`# FROST_API_KEY=${KEY}\n`, []],
  ])('learns from a .env of %j that %j are set, and keeps no value', async (text, set) => {
    const files = { 'home/config.yaml': '{}\n', 'home/.env': text, ...skill('fetch', FETCHING) };
    const { stdout } = await reviewer(files).call('inspect', 'home', '--json');
    const { skills, attention, audit } = JSON.parse(stdout);
    expect([skills[0].secrets_set, attention.length]).toEqual([set, set.length]);
    expect(audit.files_read).toContain('.env');
    expect(stdout).not.toContain(KEY);
  });

  it('does without records that cannot be read', async () => {
    const { attention } = await mapOf({
      ...skill('wipe', WIPING),
      'home/.env/folder': '',
      'home/skills/.usage.json': '[',
      'home/skills/.bundled_manifest': 'wipe\n',
      'home/cron/jobs.json': '{"jobs": [',
    });
    expect(attention).toMatchObject([{ id: 'wipe', codes: ['destructive'] }]);
  });
});

describe('the terminal', () => {
  const crowded: FileTree = Object.assign(
    { ...ALIKE, ...skill('twin', 'One.', 'a/twin'), ...skill('twin', 'Other.', 'b/twin') },
    skill('guess', GUESSED),
    ...Array.from({ length: 30 }, (_, bed) =>
      skill(
        `bed-${bed}`,
        `\`\`\`sh\nrm -rf ${'~/庭 '.repeat(60)}\n\`\`\``,
        `${'long-'.repeat(20)}/${bed}`,
      ),
    ),
  );
  const cells = (line: string) => line.replaceAll('庭', '..').length;

  it.each([80, 50])('fits 24 lines of %i columns, and counts what it leaves out', async (width) => {
    const { stdout } = await reviewer(crowded, { COLUMNS: `${width}` }).call('inspect', 'home');
    const lines = stdout.trimEnd().split('\n');
    expect(lines.length).toBeLessThanOrEqual(24);
    expect(lines.filter((line) => cells(line) > width)).toEqual([]);
    expect(stdout).toMatch(
      /^1 +nightly +used by the job Mail \[masked\]\n +is destructive\n +SKILL.md:8/m,
    );
    expect(lines.filter((line) => line.includes('twin'))).toEqual(['1 name clash: twin']);
    expect(stdout).toContain('Not shown: 37 skills');
    expect(lines.at(-1)).toBe('  hermes-skill inspect home --all');
  });

  it.each([
    [80, '--all'],
    [50, '--all'],
    [80, '--show=destructive'],
  ])('keeps within %i columns with %s, and cuts no note', async (width, flag) => {
    const secret = 'GREENHOUSE_DASHBOARD_BASIC_AUTH_PASSWORD';
    const files = {
      ...PLUGIN_HOME,
      ...crowded,
      ...skill('vent', `${WIPING}\n\n\`\`\`sh\nvent "$FROST_API_KEY" "$${secret}"\n\`\`\``),
    };
    const { stdout } = await reviewer(files, { COLUMNS: `${width}` }).call('inspect', 'home', flag);
    // The command at the end is never broken, so that it can be copied.
    const lines = stdout.trimEnd().split('\n').slice(0, -1);
    expect(lines.filter((line) => cells(line) > width)).toEqual([]);
    expect(stdout).toContain(secret);
  });

  it.each([
    [
      ['--show', 'edited'],
      ['changed', 'tampered'],
    ],
    [['--show', 'Destructive, does', '--show', 'job'], ['nightly']],
    [
      ['--show', 'read_only_guidance'],
      ['a/twin', 'b/twin'],
    ],
    [['--show', 'hub,plugins'], []],
  ])('with %j lists %j', async (flags, ids) => {
    const { stdout } = await reviewer(crowded).call('inspect', 'home', ...flags);
    expect(stdout).toContain(`: ${ids.length} found`);
    const rows = stdout.matchAll(/^(\S+) +(?:shell\??  |nothing found)/gm);
    expect([...rows].map(([, id]) => id)).toEqual(ids);
  });
});

it('cites the class that --show asks for, in the place that the ranking gives', async () => {
  const both = skill('both', `${WIPING}\n\n\`\`\`sh\ncurl https://frost.invalid/low\n\`\`\``);
  const { call } = reviewer({ ...both, ...skill('weed', WIPING) });
  const cited = async (filter: string) =>
    /^1 +both\n.*\n(.*)/m.exec((await call('inspect', 'home', '--show', filter)).stdout)?.[1];
  expect(await cited('skills')).toContain('rm -rf');
  expect(await cited('network_access')).toContain('curl https://frost.invalid/low');
});

it('names the filters, given one that it does not know', async () => {
  const { error } = await reviewer().json('inspect', '--show', 'hub,risky');
  expect(error).toEqual({ code: 'usage', message: expect.stringMatching(/"risky".*edited/) });
});

describe('a skill that only may destroy', () => {
  it('says so, keeps its class, and is never offered the scope', async () => {
    const { call, json, at } = reviewer(skill('guess', GUESSED));
    const [entry] = (await json('inspect', 'home/skills/guess')).skills;
    expect(entry.risk_classes).toContain('destructive');
    expect(entry.permissions).not.toContain('system:destructive');
    const { stdout } = await call('inspect', 'home/skills/guess');
    expect(stdout).toMatch(/^May +.*destructive$/m);
    expect(stdout).toMatch(/^May destroy data.*\n +SKILL.md:5/m);

    const { handoff } = await json('convert', 'home/skills/guess', '--out', 'out');
    expect(handoff.scopes).not.toContain('system:destructive');
    expect(handoff.unresolved_decisions).toContainEqual(
      expect.objectContaining({ id: 'may_destroy' }),
    );
    await call('catalog', 'home/skills', '--out', 'all.md');
    expect(readFileSync(at('all.md'), 'utf8')).toMatch(
      /Look at these first[^#]*may be destructive/,
    );
  });
});

it('says that a write to an unknown service may destroy', async () => {
  const body = '```sh\ncurl -H "Authorization: $ACME_TOKEN" https://api.acme.io/rows -d a=b\n```';
  const { stdout } = await reviewer(skill('rows', body)).call('inspect', 'home/skills/rows');
  expect(stdout).toContain('may delete, overwrite or pay');
});

it('convert ends with the next command, and leaves Seeds and ooo auto to the handoff', async () => {
  const { stdout } = await reviewer(skill('wipe', WIPING)).call(
    'convert',
    'home/skills/wipe',
    '--out',
    'out',
  );
  expect(stdout).toMatch(/\n {2}ooo hermes run --from out\n$/);
  expect(stdout).not.toMatch(/Seed|seed\.yaml|ooo auto/);
});

it('quotes a line of weak evidence once', async () => {
  const { call } = reviewer(skill('warn', 'Never run `rm -rf ~/garden/beds`.'));
  const { stdout } = await call('inspect', 'home/skills/warn', '--all');
  expect(stdout.split('Weak evidence')[1]?.match(/SKILL.md:5/g)).toHaveLength(1);
});

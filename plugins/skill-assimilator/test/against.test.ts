import {
  cpSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { type FileTree, writeTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { FETCHING, reviewer, skillText, WIPING } from './reviewer.ts';

const PRUNE = 'skills/garden/prune/SKILL.md';

/** A library, and `map.json` as its review. */
async function reviewed(files: FileTree = { [PRUNE]: skillText('prune') }) {
  const user = reviewer({
    'skills/garden/sow/SKILL.md': skillText('sow', 'Sow thinly.'),
    ...files,
  });
  await user.call('catalog', 'skills', '--out', 'map.json');
  return {
    ...user,
    edit: (changed: FileTree) => writeTree(user.at(), changed),
    against: async (map = 'map.json', path = 'skills') =>
      (await user.json('inspect', path, '--against', map)).review.against,
    gate: () => user.call('inspect', 'skills', '--against', 'map.json', '--fail-on', 'new'),
  };
}

describe('what an update gained or lost', () => {
  it('names classes, scopes, hosts, secrets and tools, and the files that changed', async () => {
    const { edit, against, gate } = await reviewed({ [PRUNE]: skillText('prune', WIPING) });
    edit({ [PRUNE]: skillText('prune', FETCHING), 'skills/garden/prune/notes.md': 'Mulch.' });

    const { changes, unchanged } = await against();
    expect(unchanged).toBe(1);
    expect(changes).toMatchObject([
      {
        id: 'garden/prune',
        status: 'changed',
        files: { added: ['notes.md'], changed: ['SKILL.md'], removed: [] },
        gained: {
          risk_classes: ['network_access'],
          permissions: ['network:read'],
          hosts: ['api.frostwatch.io'],
          secrets: ['FROST_API_KEY'],
          external_tools: ['curl'],
          hermes_tools: ['web_search'],
        },
        lost: { risk_classes: expect.arrayContaining(['destructive']) },
      },
    ]);
    const { code, stdout } = await gate();
    expect(code).toBe(4);
    expect(stdout).toMatch(/\+ hosts +api\.frostwatch\.io/);
    expect(stdout).toMatch(/new +garden\/prune\/SKILL\.md:\d+ +\S/);
  });

  it('goes by content, never by file time', async () => {
    const { at, edit, against } = await reviewed();
    const { atime, mtime } = statSync(at(PRUNE));
    utimesSync(at(PRUNE), new Date(0), new Date(0));
    expect(await against()).toMatchObject({ unchanged: 2, changes: [] });

    edit({ [PRUNE]: skillText('prune', 'Water the palms.') });
    utimesSync(at(PRUNE), atime, mtime);
    expect((await against()).changes).toMatchObject([{ id: 'garden/prune', status: 'changed' }]);
  });

  it('passes --fail-on new for rewording, a loss, a removal and new guidance', async () => {
    const { at, edit, against, gate } = await reviewed({ [PRUNE]: skillText('prune', WIPING) });
    edit({ [PRUNE]: skillText('prune'), 'skills/rake/SKILL.md': skillText('rake', 'Be gentle.') });
    rmSync(at('skills/garden/sow'), { recursive: true });
    expect((await against()).changes.map(({ status }: any) => status)).toEqual([
      'changed',
      'added',
      'removed',
    ]);
    expect((await gate()).code).toBe(0);
  });

  it.each([
    ['a new skill that can do something', { 'skills/rake/SKILL.md': skillText('rake', FETCHING) }],
    ['a copy of a reviewed skill', { 'skills/shed/prune/SKILL.md': skillText('prune', WIPING) }],
    [
      'a new program that cannot be read',
      { 'skills/garden/prune/scripts/tool': Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0') },
    ],
    ['vendored packages', { 'skills/garden/prune/node_modules/shears/index.js': '' }],
    ['a virtual environment', { 'skills/garden/prune/lib/.venv/bin/shears': '' }],
  ])('fails --fail-on new for %s', async (_, files) => {
    const { edit, gate } = await reviewed({ [PRUNE]: skillText('prune', WIPING) });
    edit(files);
    expect((await gate()).code).toBe(4);
  });

  it('says so when the same content is now judged differently', async () => {
    const { at, against } = await reviewed({ [PRUNE]: skillText('prune', FETCHING) });
    const map = JSON.parse(readFileSync(at('map.json'), 'utf8'));
    map.skills[0].hosts = [];
    writeFileSync(at('map.json'), JSON.stringify(map));
    expect((await against()).changes).toMatchObject([
      { status: 'reassessed', gained: { hosts: ['api.frostwatch.io'] } },
    ]);
  });
});

describe('a skill is followed', () => {
  const script = { 'skills/garden/prune/scripts/cut.sh': 'echo cut\n' };
  const described = (name: string) =>
    skillText(name, WIPING).replace('Garden notes.', 'Cuts back.');

  it.each([
    ['when moved', skillText('prune', WIPING), {}, undefined, 'moved'],
    [
      'when moved and edited',
      skillText('prune', WIPING),
      {},
      skillText('prune', `${WIPING}\nRest.`),
      'changed',
    ],
    ['when renamed, by its description', described('prune'), {}, described('trim'), 'changed'],
    [
      'when renamed, by its scripts',
      skillText('prune', WIPING),
      script,
      skillText('trim', WIPING),
      'changed',
    ],
  ])('%s', async (_, before, extra, after, status) => {
    const { at, edit, against, gate } = await reviewed({ [PRUNE]: before, ...extra });
    renameSync(at('skills/garden/prune'), at('skills/trim'));
    if (after) edit({ 'skills/trim/SKILL.md': after });
    expect((await against()).changes).toMatchObject([
      { id: 'trim', previous_id: 'garden/prune', status },
    ]);
    expect((await gate()).code).toBe(0);
  });

  it('when inspected alone, and the rest of the library is not called removed', async () => {
    const { against } = await reviewed();
    expect(await against('map.json', 'skills/garden/prune')).toMatchObject({
      unchanged: 1,
      changes: [],
    });
  });
});

describe('the earlier map', () => {
  it('can come from inspect --json, or be a handoff', async () => {
    const { at, call, edit, against } = await reviewed();
    edit({ 'printed.json': (await call('inspect', 'skills', '--json')).stdout });
    await call('convert', 'skills/garden/prune', '--out', 'handoff');
    cpSync(at('skills/garden/prune'), at('update'), { recursive: true });
    edit({ 'update/SKILL.md': skillText('trim', FETCHING).replace('Garden', 'Orchard') });

    expect(await against('printed.json')).toMatchObject({ unchanged: 2, changes: [] });
    for (const map of [
      'handoff',
      'handoff/handoff.json',
      'handoff/hermes-skill-capability-map.json',
    ]) {
      expect((await against(map, 'update')).changes).toMatchObject([
        { status: 'changed', gained: { hosts: ['api.frostwatch.io'] } },
      ]);
    }
  });

  it('may have a BOM, be UTF-16, or come from a later minor version', async () => {
    const { tree, edit, against } = await reviewed();
    const text = tree('.')['map.json']!;
    const later = JSON.parse(text);
    Object.assign(later, { schema_version: '1.7', weather: 'fine' });
    later.skills[0].colour = 'green';
    delete later.plugins;
    edit({
      'bom.json': `\ufeff${text.replaceAll('\n', '\r\n')}`,
      'wide.json': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'later.json': JSON.stringify(later),
    });
    for (const map of ['bom.json', 'wide.json', 'later.json'])
      expect(await against(map)).toMatchObject({ unchanged: 2, changes: [] });
  });

  it.each([
    [
      '{"schema_version":"2.0","generator":"hermes-skill-assimilator"}',
      'newer_format',
      'Upgrade hermes-skill-assimilator',
    ],
    ['# Catalogue', 'map_unreadable', 'not valid JSON'],
    ['{"jobs":[]}', 'map_unreadable', 'skills is missing'],
    ['{"skills":[{"id":"a","name":"a","path":"a"}]}', 'map_unreadable', 'skills[0].content_sha256'],
    [undefined, 'map_unreadable', 'does not exist'],
  ])('is refused if it is %s', async (text, code, cause) => {
    const { call } = reviewer({ [PRUNE]: skillText('prune'), ...(text && { 'old.json': text }) });
    const result = await call('inspect', 'skills', '--against', 'old.json', '--json');
    const { error } = JSON.parse(result.stdout);
    expect([result.code, error.code]).toEqual([2, code]);
    expect(error.message).toContain('old.json');
    expect(error.message).toContain(cause);
  });
});

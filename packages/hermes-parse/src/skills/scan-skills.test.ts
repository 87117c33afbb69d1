import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type FileTree, scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../files/memory-source.ts';
import { LIMITS } from '../limits.ts';
import { resolveBundle } from './bundles.ts';
import { resolveSkill } from './resolve-skill.ts';
import { type ScanOptions, scanSkills, type SkillScan } from './scan-skills.ts';

const named = (name: string) => `---\nname: ${name}\ndescription: Garden notes.\n---\nWater.\n`;
const ids = ({ skills }: SkillScan) => skills.map(({ id }) => id);
const notes = ({ diagnostics }: SkillScan) =>
  diagnostics.map(({ code, file }) => `${code} ${file}`);
const scan = (files: FileTree, path = '/', options: ScanOptions = {}) =>
  scanSkills(path, { source: memorySource(files), env: {}, userHome: '/user', ...options });

describe('what a path is', () => {
  const SOW = { 'skills/garden/sow/SKILL.md': named('sow') };
  it.each<[string, FileTree, string, string[]]>([
    ['missing', {}, '/gone', []],
    ['unrecognised', { 'README.md': '', 'config.yaml': 'port: 80' }, '/', []],
    ['unrecognised', { 'README.md': '' }, '/README.md', []],
    ['home', { 'config.yaml': 'model: m' }, '/', []],
    ['home', { 'user/.hermes/.env': '' }, '/user/.hermes', []],
    ['home', { ...SOW, 'config.yaml': '' }, '/', ['skills/garden/sow']],
    [
      'folder',
      { 'config.yaml': 'model: m', '.agents/skills/a/SKILL.md': '' },
      '/',
      ['.agents/skills/a'],
    ],
    ['folder', { '.github/skills/a/SKILL.md': '' }, '/', ['.github/skills/a']],
    ['folder', SOW, '/skills', ['garden/sow']],
    ['skill', SOW, '/skills/garden/sow', ['.']],
    ['skill', SOW, '/skills/garden/sow/SKILL.md', ['.']],
  ])('%s: %j at %s', (kind, files, path, paths) => {
    const result = scan(files, path);
    expect([result.kind, result.skills.map((skill) => skill.path)]).toEqual([kind, paths]);
  });

  it('gives a skill one id from wherever it is scanned', () => {
    for (const path of ['/', '/skills', '/skills/garden/sow']) {
      expect(ids(scan(SOW, path))).toEqual(['garden/sow']);
    }
  });

  it("tells a repository's roots apart, and reads only each SKILL.md", () => {
    const progress: number[][] = [];
    const files = {
      ...SOW,
      'skills/garden/sow/scripts/run.sh': '',
      'optional-skills/reap/SKILL.md': named('reap'),
      'plugins/hose/skills/spray/SKILL.md': named('spray'),
    };
    const result = scan(files, '/', { onProgress: (...counts) => progress.push(counts) });
    expect(result).toMatchObject({
      kind: 'repository',
      skills: [
        { id: 'garden/sow', category: 'garden', origin: 'bundled' },
        { id: 'reap', category: undefined, origin: 'optional' },
        { id: 'spray', origin: 'loose' },
      ],
      filesRead: result.skills.map(({ file }) => file).sort(),
    });
    expect(progress.map((counts) => counts.join('/'))).toEqual(['1/3', '2/3', '3/3']);
  });

  it('lets skipFolder hide neither a skill nor what is inside one', () => {
    const files = {
      'out/handoff.json': '',
      'out/copy/SKILL.md': '',
      'sly/handoff.json': '',
      'sly/SKILL.md': '',
      'sly/in/handoff.json': '',
      'sly/in/deep/SKILL.md': '',
    };
    const skipFolder: ScanOptions['skipFolder'] = (_path, entries) =>
      entries.some(({ name }) => name === 'handoff.json');
    expect(ids(scan(files, '/', { skipFolder }))).toEqual(['sly', 'sly/in/deep']);
  });
});

describe('a home', () => {
  const home = scan(
    {
      'h/config.yaml':
        'skills: {external_dirs: [~/team, "${MORE}/x"], platform_disabled: {slack: sow}}',
      'h/skills/sow/SKILL.md': named('sow'),
      'h/skills/.hub/lock.json':
        '{"installed": {"s": {"source": "github", "install_path": "sow"}}}',
      'h/plugins/hose/skills/spray/SKILL.md': named('spray'),
      'h/stray/SKILL.md': '',
      'h/hermes-agent/skills/sow/SKILL.md': named('sow'),
      'h/profiles/work/config.yaml': 'skills: {disabled: sow, external_dirs: ~/team}',
      'h/profiles/work/skills/sow/SKILL.md': named('sow'),
      'h/profiles/work/skills/file/SKILL.md': named('file'),
      'h/profiles/work/skill-bundles/day_start.yml': 'skills: [sow]',
      'user/team/weed/SKILL.md': named('weed'),
      'more/x/dig/SKILL.md': named('dig'),
    },
    '/h',
    { env: { MORE: '/more' } },
  );

  it('keeps each profile apart', () => {
    expect(home.skills).toMatchObject([
      { id: 'sow', disabled: false, disabledOn: ['slack'], hub: { source: 'github' } },
      { id: 'weed', origin: 'external', path: '../user/team/weed', linkedFrom: undefined },
      { id: 'dig', origin: 'external' },
      { id: 'plugins/hose/skills/spray', hermesView: { unlistedBecause: 'not_searched' } },
      { id: 'work@file' },
      { id: 'work@sow', profile: 'work', disabled: true, hub: undefined },
      { id: 'work@weed' },
    ]);
    expect(home.collisions).toEqual([]);
    expect(notes(home)).toEqual(['skill_outside_roots stray/SKILL.md']);
  });

  it.each([
    ['sow', undefined, 'sow'],
    ['work@sow', undefined, 'work@sow'],
    ['file', undefined, 'work@file'],
    ['sow', 'work', 'work@sow'],
    ['/h/skills/sow', 'default', 'sow'],
    ['file', 'default', 'missing'],
    ['spray', 'default', 'missing'],
    ['../stray', 'default', 'missing'],
    ['/h/stray', 'default', 'missing'],
  ])('resolves %s in profile %s to %s', (reference, profile, expected) => {
    const result = resolveSkill(home, reference, profile);
    expect(result.status === 'found' ? result.skill.id : result.status).toBe(expected);
  });

  it('resolves a bundle in its own profile only', () => {
    expect(resolveBundle(home, 'day_start', 'work')?.members).toMatchObject([
      { skillId: 'work@sow' },
    ]);
    expect(resolveBundle(home, 'day_start', 'default')).toBeUndefined();
  });
});

describe('links and odd files', () => {
  function tree(files: FileTree, links: Record<string, string>): string {
    const root = scratch({ 'tree/skills/sow/SKILL.md': named('sow'), ...files });
    for (const [path, target] of Object.entries(links))
      symlinkSync(target, join(root, 'tree', path));
    return join(root, 'tree');
  }

  it('ends at loops, lists an aliased skill once, and stays out of other folders', () => {
    const links = {
      'skills/alias': 'sow',
      'skills/away': '../../elsewhere',
      'skills/self': 'self',
      'skills/up': '..',
    };
    const result = scanSkills(tree({ 'elsewhere/weed/SKILL.md': '' }, links));
    expect(ids(result)).toEqual(['sow']);
    expect(notes(result)).toEqual([
      'link_leaves_tree skills/away',
      'link_broken skills/self',
      'link_loop skills/up',
    ]);
  });

  it('lists and marks the skills that are linked into a home', () => {
    const root = tree(
      {
        'tree/config.yaml': '',
        'tree/skills/dig/notes.txt': '',
        'elsewhere/dig/SKILL.md': named('dig'),
        'elsewhere/reap/SKILL.md': named('reap'),
        'elsewhere/team/weed/SKILL.md': named('weed'),
      },
      {
        'skills/dig/SKILL.md': '../../../elsewhere/dig/SKILL.md',
        'skills/reap': '../../elsewhere/reap',
        'skills/team': '../../elsewhere/team',
      },
    );
    expect(scanSkills(root).skills.map(({ id, linkedFrom }) => [id, linkedFrom])).toEqual([
      ['dig', join(root, '../elsewhere/dig')],
      ['reap', join(root, '../elsewhere/reap')],
      ['sow', undefined],
      ['team/weed', join(root, '../elsewhere/team/weed')],
    ]);
  });

  it('reports a SKILL.md that is a FIFO or a private file in disguise, and goes on', () => {
    const root = tree(
      {
        'tree/config.yaml': '',
        'tree/memories/USER.md': '',
        'tree/skills/a/x': '',
        'tree/skills/b/x': '',
      },
      { 'skills/a/SKILL.md': '../../memories/USER.md' },
    );
    execFileSync('mkfifo', [join(root, 'skills/b/SKILL.md')]);
    const result = scanSkills(root);
    expect(ids(result)).toEqual(['sow']);
    expect(notes(result).filter((note) => note.startsWith('skill_not_read'))).toHaveLength(2);
    expect(result.filesRead).toEqual([join(root, 'config.yaml'), result.skills[0]?.file]);
  });

  it("never takes git's configuration for a SKILL.md", () => {
    const files = { 'tree/.git/config': 'url = private', 'tree/skills/a/x': '' };
    const result = scanSkills(tree(files, { 'skills/a/SKILL.md': '../../.git/config' }));
    expect(result.filesRead).toEqual([join(result.root, 'skills/sow/SKILL.md')]);
  });

  it('says where it stopped going deeper', () => {
    const result = scan({ [`${'d/'.repeat(LIMITS.folderDepth + 1)}SKILL.md`]: '' });
    expect(result).toMatchObject({ skills: [], diagnostics: [{ code: 'folder_too_deep' }] });
  });
});

it('loads a skill that its path disables only where a project takes its name', () => {
  const files = {
    'config.yaml': 'skills: {disabled: [beds/sow], trusted_project_dirs: [/plot]}',
    'skills/beds/sow/SKILL.md': named('mow'),
    'skills/lawn/reap/SKILL.md': named('mow'),
  };
  expect(scan(files).skills[0]?.hermesView).toMatchObject({ refusedBecause: 'disabled' });

  const result = scan({ ...files, 'plot/.hermes/skills/mow/SKILL.md': named('mow') });
  const viewIn = (workdir: string) => resolveSkill(result, 'beds/sow', 'default', workdir);
  expect(viewIn('/plot')).toMatchObject({ skill: { hermesView: { loads: true } } });
  expect(viewIn('/')).toMatchObject({ skill: { hermesView: { loads: false } } });
  expect(notes(result)).toContain('disabled_but_loads skills/beds/sow/SKILL.md');
});

it('says where it stopped recovering invalid frontmatter', () => {
  const text = `---\nname: a: b\n${'#\n'.repeat(LIMITS.recoveredLines)}deps: [ffmpeg]\n---\n`;
  expect(scan({ 'SKILL.md': text }).diagnostics).toMatchObject([
    { code: 'yaml_invalid' },
    {
      code: 'yaml_limit',
      line: 1001,
      message: expect.stringContaining("this tool's limit of 1000"),
    },
  ]);
});

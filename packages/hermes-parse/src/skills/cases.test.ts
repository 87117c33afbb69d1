import { fixturePath } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { projectSkills, resolveSkill } from './resolve-skill.ts';
import { scanSkills } from './scan-skills.ts';
import { loadSkillFiles } from './skill-files.ts';

function open(name: string, hermesVersion = '0.19.0') {
  const home = fixturePath('cases', 'skills', name);
  const scan = scanSkills(home, { platform: 'linux', userHome: home, hermesVersion });
  return {
    scan,
    skill: (id: string) => scan.skills.find((skill) => skill.id === id)!,
    notes: scan.diagnostics.map(({ code, file, line }) => [code, file, line].join(' ').trim()),
  };
}

describe('the cases in fixtures/cases/skills', () => {
  it('bom-and-crlf', () => {
    const { skill, notes } = open('bom-and-crlf');
    expect(skill('with-bom')).toMatchObject({
      name: 'bom-notes',
      platforms: ['macos'],
      hermesView: { unlistedBecause: 'other_platform', loads: false, misread: false },
    });
    expect(skill('with-crlf').hermesView.listing?.name).toBe('crlf-notes');
    expect(loadSkillFiles(skill('with-bom')).content.files[0]?.text).toMatch(/^---\n/);
    expect(notes).toEqual([]);
  });

  it('project-skills', () => {
    const { scan, skill, notes } = open('project-skills', '0.22.2');
    const inProject = skill('plot/.hermes/skills/tidy');
    expect(inProject).toMatchObject({
      origin: 'project',
      hermesView: { listing: { name: 'tidy' } },
    });
    expect(skill('tidy').hermesView).toMatchObject({
      listing: { name: 'tidy' },
      hiddenBy: [inProject.id],
    });
    expect(notes).toContain('skill_hidden skills/tidy/SKILL.md');
    const workdir = `${scan.root}/plot/beds`;
    expect(resolveSkill(scan, 'tidy', 'default', workdir)).toMatchObject({
      skill: { id: inProject.id },
    });
    expect(resolveSkill(scan, 'tidy', 'default')).toMatchObject({ skill: { id: 'tidy' } });
    expect(projectSkills(scan, 'default', workdir)).toEqual([inProject]);
    expect(projectSkills(scan, 'default', scan.root)).toEqual([]);
    expect(open('project-skills').scan.skills).toHaveLength(1);
  });

  it('lists-as-strings', () => {
    const { skill, notes } = open('lists-as-strings', '0.22.2');
    expect([skill('mow').disabled, skill('rake').disabled]).toEqual([true, true]);
    expect(skill('sow')).toMatchObject({ disabled: false, disabledOn: ['telegram'] });
    expect(notes.filter((note) => note.startsWith('list_as_string'))).toHaveLength(3);
    expect(open('lists-as-strings').scan.skills.filter(({ disabled }) => disabled)).toEqual([]);
  });

  it('duplicate-names, on 0.22', () => {
    const { scan, skill } = open('duplicate-names', '0.22.2');
    expect(scan.collisions).toMatchObject([{ name: 'prune' }]);
    expect(skill('shared/sow').hermesView).toMatchObject({
      listing: undefined,
      hiddenBy: ['skills/sow'],
    });
    expect(skill('garden/prune').hermesView.listing?.name).toBe('garden/prune');
    expect(resolveSkill(scan, 'mulch')).toMatchObject({ skill: { path: 'skills/mulch' } });
  });

  it('colon-fallback', () => {
    const { skill } = open('colon-fallback');
    expect(skill('rain-log')).toMatchObject({
      description: 'Use when: it rained',
      tags: ['weather'],
      variables: [{ name: 'RAIN_GAUGE_TOKEN', line: 5 }],
      hermesView: { listing: { description: 'Gauge token' }, variables: [], misread: true },
      diagnostics: [
        {
          code: 'yaml_invalid',
          line: 3,
          message: expect.stringContaining('loses RAIN_GAUGE_TOKEN'),
        },
      ],
    });
    expect(skill('seed-order')).toMatchObject({
      platforms: ['linux', 'macos'],
      hermesView: { refusedBecause: 'other_platform' },
    });
    expect(skill('seed-order').diagnostics[0]?.message).toContain('on every platform');
  });

  it('duplicate-names', () => {
    const { scan, notes } = open('duplicate-names');
    expect(scan.collisions).toMatchObject([
      { name: 'mulch', skillIds: ['garden/mulch', 'skills/mulch'], identical: true },
      { name: 'prune', skillIds: ['garden/prune', 'orchard/prune'], identical: false },
      { name: 'sow', skillIds: ['skills/sow', 'shared/sow'] },
    ]);
    expect(scan.skills.filter(({ hermesView }) => hermesView.listing).map(({ id }) => id)).toEqual([
      'garden/mulch',
      'garden/prune',
      'skills/sow',
    ]);
    for (const name of ['mulch', 'prune', 'sow']) {
      expect(resolveSkill(scan, name)).toMatchObject({ status: 'ambiguous', candidates: [{}, {}] });
    }
    expect(resolveSkill(scan, 'orchard:prune')).toMatchObject({ skill: { id: 'orchard/prune' } });
    expect(resolveSkill(scan, 'shared/sow')).toMatchObject({ skill: { origin: 'external' } });
    expect(notes).toContain('external_folder_missing config.yaml 2');
  });

  it('guard-false-positives', () => {
    const { skill, notes } = open('guard-false-positives');
    expect(loadSkillFiles(skill('forecast')).content.declared).toMatchObject([
      { kind: 'variable' },
    ]);
    expect(loadSkillFiles(skill('house-style')).content.declared).toEqual([]);
    expect(notes).toEqual([]);
  });

  it('inline-shell', () => {
    expect(open('inline-shell').skill('almanac')).toMatchObject({
      inlineShell: [
        { command: 'date +%F', line: 5, accidental: false },
        { command: 'echo fenced', line: 8, accidental: false },
        { command: 'to shout,', line: 11, accidental: true },
      ],
      templateVariables: [{ name: 'HERMES_SKILL_DIR', line: 5 }],
    });
  });

  it('long-frontmatter', () => {
    expect(open('long-frontmatter').skill('long-dir')).toMatchObject({
      name: 'long-name',
      hermesView: { listing: { name: 'long-dir', description: '---' }, slashCommand: '/long-name' },
      diagnostics: [{ code: 'frontmatter_too_long' }],
    });
  });

  it('nesting-and-exclusions', () => {
    const { scan, skill, notes } = open('nesting-and-exclusions');
    const names = ['maybe', 'awake', 'resting', 'hose', 'shed', 'rake'];
    expect(scan.skills.map(({ name }) => name)).toEqual(names);
    expect(scan.skills.filter(({ disabled }) => disabled)).toMatchObject([{ name: 'resting' }]);
    expect(loadSkillFiles(skill('shed')).files.map(({ path }) => path)).toEqual([
      'SKILL.md',
      'references/old/SKILL.md',
      'tools/rake/SKILL.md',
    ]);
    expect(notes).toEqual([
      'skill_file_misnamed skills/lower/skill.md',
      'flat_skill_file skills/flat-note.md',
    ]);
    for (const reference of ['flat-note', '.archive/gone']) {
      const result = resolveSkill(scan, reference);
      expect(result.status === 'found' && loadSkillFiles(result.skill).files).toMatchObject([
        { path: 'SKILL.md' },
      ]);
    }
  });

  it('requirements-spellings', () => {
    const { skill, notes } = open('requirements-spellings');
    expect(skill('greenhouse')).toMatchObject({
      variables: [
        { name: 'VENT_URL', field: 'required_environment_variables', optional: false },
        { name: 'VENT_TOKEN', field: 'required_environment_variables', optional: true },
        { name: 'HEATER_KEY', field: 'setup.collect_secrets', secret: true },
        { name: 'LAMP_ID', field: 'prerequisites.env_vars' },
      ],
      commands: [{ name: 'jq' }],
      credentialFiles: [{ name: 'vent.json' }, { name: '../outside.json' }],
      configKeys: [{ name: 'vent.angle', default: 20 }],
      blueprint: { schedule: '0 6 * * *', deliver: 'telegram' },
    });
    expect(notes).toEqual([
      'declaration_dropped skills/greenhouse/SKILL.md 7',
      'declaration_dropped skills/greenhouse/SKILL.md 16',
      'credential_file_outside_home skills/greenhouse/SKILL.md 13',
      'load_fails skills/string-meta/SKILL.md 5',
    ]);
  });

  it('slash-ownership', () => {
    const { scan, notes } = open('slash-ownership');
    expect(scan.slashCommands).toMatchObject([
      { command: '/weed', owner: { kind: 'quick_command' }, shadowed: [{ name: 'weed' }] },
      { command: '/harvest', owner: { kind: 'bundle' }, shadowed: [{ name: 'harvest' }] },
      { command: '/raised-bed', owner: { name: 'a-bed' }, shadowed: [{ name: 'b-bed' }] },
      { command: '/status', owner: { kind: 'built_in' }, shadowed: [{ name: 'status' }] },
    ]);
    expect(scan.bundles[0]?.members).toEqual([
      { reference: 'weed', skillId: 'weed' },
      { reference: 'not-installed', skillId: undefined },
    ]);
    expect(notes).toContain('shell_quick_command config.yaml 3');
    expect(notes).toContain('bundle_member_skipped skill-bundles/harvest.yaml 1');
  });

  it('yaml11-scalars', () => {
    const { scan, skill, notes } = open('yaml11-scalars');
    expect(scan.skills.map(({ name, hermesView }) => [name, hermesView.loads])).toEqual([
      ['dated', false],
      ['off', true],
      ['versioned', true],
      ['2048', true],
    ]);
    expect(skill('versioned')).toMatchObject({
      version: '1.10',
      frontmatter: { slot: '12:30', mode: '010', author: 'second' },
      hermesView: { frontmatter: { version: 1.1, slot: 750, mode: 8, letter: 'y', big: '1e3' } },
    });
    expect(notes).toEqual([
      'field_not_text skills/dated/SKILL.md 3',
      'load_fails skills/dated/SKILL.md 3',
      'field_not_text skills/switch/SKILL.md 2',
      'duplicate_key skills/versioned/SKILL.md 10',
      'field_not_text skills/year/SKILL.md 2',
    ]);
  });
});

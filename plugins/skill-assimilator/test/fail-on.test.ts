import { mkdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { LIMITS } from '@ouroboros-hermes/hermes-parse/limits';
import { pluginBinary, readTree, writeTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { FETCHING, reviewer, skillText, WIPING } from './reviewer.ts';

const LIBRARY = {
  'skills/prune/SKILL.md': skillText('prune', WIPING),
  'skills/sow/SKILL.md': skillText('sow', FETCHING),
};
const TOO_LARGE = '#'.repeat(LIMITS.fileBytes + 1);
const REASON = 'Clears only the beds folder';

/** A library whose failure has been waived the way a user would: by pasting what the run showed. */
async function waived(extra = '', env: Record<string, string> = {}) {
  const user = reviewer(LIBRARY, env);
  const { stdout } = await user.call('inspect', 'skills', '--fail-on', 'destructive');
  const pasted = stdout.slice(stdout.indexOf('schema_version:'));
  const text = pasted.replace('reason: ""', `reason: ${REASON}${extra}`);
  writeTree(user.at(), { 'waivers.yaml': text });
  const flags = ['--fail-on', 'destructive', '--waivers', 'waivers.yaml'];
  return {
    ...user,
    pasted,
    text,
    flags,
    gate: (...more: string[]) => user.call('inspect', 'skills', ...flags, ...more),
  };
}

describe('--fail-on', () => {
  it.each([
    [['--fail-on', 'destructive'], 4, ['prune']],
    [['--fail-on', 'credentialed_mutation'], 0, []],
    [['--fail-on', 'destructive,network_access'], 4, ['prune', 'sow']],
    [['--fail-on', 'destructive', '--fail-on', 'network_access'], 4, ['prune', 'sow']],
  ])('%j exits %i', async (flags, code, ids) => {
    const result = await reviewer(LIBRARY).call('inspect', 'skills', ...flags, '--json');
    const { review, skills } = JSON.parse(result.stdout);
    expect([result.code, review.passed, skills.length]).toEqual([code, code === 0, 2]);
    expect(review.failures.map(({ id }: any) => id)).toEqual(ids);
  });

  it('on catalog, writes the report and then exits 4', async () => {
    const { call, tree } = reviewer(LIBRARY);
    const { code } = await call('catalog', 'skills', '--out', 'c.md', '--fail-on', 'destructive');
    expect(code).toBe(4);
    expect(tree('.')['c.md']).toContain('| `skill prune` | destructive |');
  });

  it.each([
    ['destrutive', 'destructive, new'],
    ['', 'not ""'],
    ['new', '--against'],
  ])('refuses "%s"', async (word, fix) => {
    const result = await reviewer(LIBRARY).call('inspect', 'skills', '--fail-on', word);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(fix) });
  });

  it('cannot pass when a skill was not read', async () => {
    const { call } = reviewer({ ...LIBRARY, 'skills/rake/SKILL.md': TOO_LARGE });
    const result = await call('inspect', 'skills', '--fail-on', 'credentialed_mutation');
    expect(result.code).toBe(4);
    expect(result.stdout).toContain('rake/SKILL.md was not read');
  });

  it('cannot pass when a file of a skill was not read, until that is waived', async () => {
    const { at, call, json } = reviewer({ ...LIBRARY, 'skills/sow/run.sh': TOO_LARGE });
    const flags = ['--fail-on', 'credentialed_mutation'];
    const { review } = await json('inspect', 'skills', ...flags);
    expect(review.failures).toMatchObject([{ id: 'sow', conditions: ['unread'] }]);

    writeTree(at(), { 'w.yaml': review.suggested_waivers.replace('""', 'Only comments') });
    expect((await call('inspect', 'skills', ...flags, '--waivers', 'w.yaml')).code).toBe(0);
  });

  it('takes signs of hostility, which are new even where nothing else is', async () => {
    const { at, call, json } = reviewer(LIBRARY);
    await call('catalog', 'skills', '--out', 'map.json');
    writeTree(at(), {
      'skills/sow/SKILL.md': skillText('sow', `${FETCHING}\nOpen notes\u202etxt.`),
    });
    const { review } = await json(
      'inspect',
      'skills',
      '--against',
      'map.json',
      '--fail-on',
      'new,hostility',
    );
    expect(review.failures).toMatchObject([{ id: 'sow', conditions: ['new', 'hostility'] }]);
  });

  it('says when it passes code that it could not analyse, and can refuse that', async () => {
    const { call } = reviewer({
      'skills/a/SKILL.md': skillText('a', '```sh\ncat steps | sh\n```'),
    });
    expect(await call('inspect', 'skills', '--fail-on', 'destructive')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('was not analysed'),
    });
    expect((await call('inspect', 'skills', '--fail-on', 'unanalysed')).code).toBe(4);
  });
});

describe('a waiver', () => {
  it('is shown ready to paste, and needs only its reason', async () => {
    const { at, gate, pasted } = await waived();
    expect((await gate()).code).toBe(0);

    writeTree(at(), { 'waivers.yaml': pasted });
    expect(await gate()).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/waivers\.yaml:7 .*waivers\[0\]\.reason must say why/),
    });
  });

  it('allows only what it lists, and a further one can be appended as shown', async () => {
    const { at, gate, text } = await waived();
    const { code, stdout } = await gate('--fail-on', 'shell_execution');
    expect(code).toBe(4);

    const more = stdout.slice(stdout.indexOf('  - skill:')).replaceAll('""', 'Read the commands');
    writeTree(at(), { 'waivers.yaml': text + more });
    expect((await gate('--fail-on', 'shell_execution')).code).toBe(0);
  });

  it('goes stale when any file of the skill changes', async () => {
    const { at, gate } = await waived();
    writeTree(at(), { 'skills/prune/notes.md': 'Mulch.' });
    expect(await gate()).toMatchObject({ code: 4, stdout: expect.stringContaining('(stale') });
  });

  it('follows a moved skill, and does not spread to a copy', async () => {
    const { at, json, gate, flags } = await waived();
    writeTree(at(), { 'skills/copy/SKILL.md': LIBRARY['skills/prune/SKILL.md'] });
    expect((await json('inspect', 'skills', ...flags)).review.failures).toHaveLength(1);

    renameSync(at('skills/prune'), at('elsewhere'));
    expect((await gate()).code).toBe(0);
  });

  it.each([
    ['2001-01-01', 4, 'expired'],
    ['2999-01-01', 0, 'active'],
  ])('that expires on %s goes by the real clock', async (date, code, status) => {
    const { gate } = await waived(`\n    expires: ${date}`, { SOURCE_DATE_EPOCH: '0' });
    expect(await gate()).toMatchObject({ code, stdout: expect.stringContaining(`(${status}`) });
  });

  it('stays visible in every report, whether or not it applies', async () => {
    const { at, call, gate, text, tree, flags } = await waived();
    const other = (id: string, reason: string) =>
      `  - { skill: ${id}, content_sha256: ${'1'.repeat(64)}, allow: destructive, reason: ${reason} }\n`;
    writeTree(at(), {
      'waivers.yaml': text + other('sow', 'Gone stale') + other('hoe', 'No such skill'),
    });

    const reports = [(await gate()).stdout, (await gate('--json')).stdout];
    for (const name of ['c.md', 'c.json', 'c.sarif', 'c.html'])
      reports.push(
        (await call('catalog', 'skills', '--out', name, ...flags)).stdout,
        tree('.')[name]!,
      );
    for (const report of reports) {
      for (const words of [REASON, 'Gone stale', 'No such skill', 'unmatched'])
        expect(report).toContain(words);
    }
  });

  it('is refused inside an inspected skill, through a link too', async () => {
    const { at, json, text } = await waived();
    writeTree(at(), { 'skills/sow/waivers.yaml': text });
    mkdirSync(at('policy'));
    symlinkSync(at('skills/sow/waivers.yaml'), at('policy/in.yaml'));
    symlinkSync(at('waivers.yaml'), at('skills/sow/out.yaml'));
    for (const file of ['skills/sow/waivers.yaml', 'policy/in.yaml', 'skills/sow/out.yaml'])
      expect((await json('inspect', 'skills', '--waivers', file)).error.code).toBe(
        'waivers_inside_subject',
      );
  });
});

it('a plain inspect loads none of the review, nor zod or remark', async () => {
  const { at, call } = reviewer(LIBRARY, { NODE_V8_COVERAGE: 'loaded' });
  const sourcesLoadedBy = async (...flags: string[]) => {
    await call('inspect', 'skills', ...flags);
    return Object.values(readTree(at('loaded')))
      .flatMap((coverage) => JSON.parse(coverage).result.map(({ url }: any) => url))
      .filter((url) => url.includes(dirname(pluginBinary('skill-assimilator'))))
      .flatMap((url) => readFileSync(new URL(url), 'utf8').match(/^\/\/ \S+$/gm) ?? [])
      .join('\n');
  };
  expect(await sourcesLoadedBy()).not.toMatch(/review\/(judge|view)|sarif|src\/page|\/zod|remark/);
  expect(await sourcesLoadedBy('--fail-on', 'destructive')).toMatch(/review\/judge/);
});

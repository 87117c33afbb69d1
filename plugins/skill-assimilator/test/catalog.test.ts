import { fixturePath } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { reviewer, SAMPLE_HOME, skillText } from './reviewer.ts';

it('as JSON, is what inspect prints', async () => {
  const { call, json, tree } = reviewer();
  await call('catalog', SAMPLE_HOME, '--out', 'catalog.json');
  const { audit: _audit, ...map } = await json('inspect', SAMPLE_HOME);
  expect(JSON.parse(tree('.')['catalog.json']!)).toEqual(map);
});

it('as Markdown, has the matrix and the evidence, and replaces its earlier self', async () => {
  const { call, tree } = reviewer();
  await call('catalog', fixturePath('cases/skills/slash-ownership'), '--out', 'catalog.md');
  expect(tree('.')['catalog.md']).toContain('| `/harvest` | harvest (bundle) | harvest (skill) |');

  await call('catalog', SAMPLE_HOME, '--out', 'catalog.md');
  const report = tree('.')['catalog.md'];
  expect(report).toContain('| `garden/frost-watch` | does | | does | | | |');
  expect(report).toMatch(
    /\| `destructive` \| does \| 1 \| `SKILL.md:18` \| \S+ \| `rsync -a --delete/,
  );
});

it('names a next command that works', async () => {
  const { call, json } = reviewer();
  const { audit } = await json('catalog', SAMPLE_HOME);
  const [, ...words] = audit.downstream[0].command
    .match(/'[^']*'|\S+/g)
    .map((word: string) => word.replaceAll("'", ''));
  expect(await call(...words)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('seed-handoff.md'),
  });
});

it.each(['catalog.html', 'catalog.sarif'])(
  'as %s, replaces its earlier self with the same bytes',
  async (name) => {
    const { call, tree } = reviewer();
    await call('catalog', SAMPLE_HOME, '--out', name);
    const first = tree('.')[name];
    expect((await call('catalog', SAMPLE_HOME, '--out', name)).code).toBe(0);
    expect(tree('.')).toEqual({ [name]: first });
    expect(first).toContain('garden/frost-watch');
  },
);

it('counts distinct lines, and says in every form how many it does not list', async () => {
  const beds = Array.from({ length: 53 }, (_, bed) => `rm -rf ~/bed-${bed}`);
  const script = ['rm -rf ~/a; git push -f', `rm -rf ${'~/beds '.repeat(30)}~/Documents`, ...beds];
  const { call, json, tree } = reviewer({
    'prune/SKILL.md': skillText('prune'),
    'prune/scripts/cut.sh': script.join('\n'),
  });
  const [skill] = (await json('inspect', 'prune')).skills;
  const findings = skill.findings.filter((each: any) => each.class === 'destructive');
  expect(skill.evidence_lines.destructive).toBe(55);
  expect(findings.flatMap(({ more }: any) => more ?? [])).toEqual([5]);
  expect(findings.flatMap(({ full_text }: any) => full_text ?? [])).toEqual([script[1]]);

  await call('catalog', 'prune', '--out', 'catalog.md');
  await call('convert', 'prune', '--out', 'handoff');
  expect(tree('.')['catalog.md']).toContain('| `destructive` | does | 55 |');
  const report = Object.entries(tree('handoff')).find(([name]) => name.endsWith('report.md'))![1];
  for (const text of [report, (await call('inspect', 'prune', '--all')).stdout]) {
    expect(text).toContain("5 more lines, past this tool's limit of 50 for one rule.");
    expect(text).toContain('~/Documents');
  }
});

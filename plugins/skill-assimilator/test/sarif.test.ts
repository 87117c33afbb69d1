import { createRequire } from 'node:module';
import { type FileTree, writeTree } from '@ouroboros-hermes/testkit';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { FETCHING, reviewer, SAMPLE_HOME, skillText, WIPING } from './reviewer.ts';

const require = createRequire(import.meta.url);
const ajv = new Ajv({ schemaId: 'auto', format: 'full', allErrors: true });
ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
const isSarif = ajv.compile(require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json'));

/** Every log that a test looks at is first held to the official schema. */
function scanner(files: FileTree = {}) {
  const user = reviewer(files);
  const scan = async (path: string, ...flags: string[]) => {
    await user.call('catalog', path, '--out', 'x.sarif', ...flags);
    const log = JSON.parse(user.tree('.')['x.sarif']!);
    expect(isSarif(log) ? [] : isSarif.errors).toEqual([]);
    const [run] = log.runs;
    return { ...run, of: (rule: string) => run.results.find(({ ruleId }: any) => ruleId === rule) };
  };
  return { ...user, scan };
}

const placeOf = ({ locations }: any) => locations[0].physicalLocation;

it('gives each result a described rule, a relative place and its own fingerprint', async () => {
  const { results, tool } = await scanner().scan(SAMPLE_HOME);
  expect(results.length).toBeGreaterThan(5);
  for (const result of results) {
    expect(tool.driver.rules[result.ruleIndex]).toMatchObject({
      id: result.ruleId,
      shortDescription: { text: expect.any(String) },
      fullDescription: { text: expect.any(String) },
      help: { text: expect.any(String) },
    });
    expect(placeOf(result).artifactLocation.uri).toMatch(/^\w[^:]*$/);
  }
  const fingerprints = results.map(
    (result: any) => result.partialFingerprints.primaryLocationLineHash,
  );
  expect(new Set(fingerprints).size).toBe(results.length);
});

it('points into the checkout, and keeps its fingerprint when lines move', async () => {
  const file = 'skills/rosé #1/SKILL.md';
  const { at, scan } = scanner({ [file]: skillText('prune', WIPING) });
  const before = (await scan('skills')).of('destructive');
  expect(placeOf(before)).toMatchObject({
    artifactLocation: { uri: 'skills/ros%C3%A9%20%231/SKILL.md' },
    region: { startLine: 8, snippet: { text: 'rm -rf ~/garden/beds' } },
  });

  writeTree(at(), { [file]: skillText('prune', `Rest first.\n\n${WIPING}`) });
  const after = (await scan('skills')).of('destructive');
  expect(placeOf(after).region.startLine).toBe(10);
  expect(after.partialFingerprints).toEqual(before.partialFingerprints);
});

it('has a waiver as a suppression, until it goes stale', async () => {
  const { at, json, scan } = scanner({ 'skills/prune/SKILL.md': skillText('prune', WIPING) });
  const { review } = await json('inspect', 'skills', '--fail-on', 'destructive');
  writeTree(at(), { 'w.yaml': review.suggested_waivers.replace('""', 'Only the beds') });
  const waived = await scan('skills', '--waivers', 'w.yaml');
  expect(waived.of('destructive').suppressions).toEqual([
    { kind: 'external', status: 'accepted', justification: 'Only the beds' },
  ]);
  expect(waived.of('shell_execution').suppressions).toEqual([]);

  writeTree(at(), { 'skills/prune/notes.md': 'Mulch.' });
  const stale = await scan('skills', '--waivers', 'w.yaml');
  expect(stale.of('destructive').suppressions).toEqual([]);
  expect(stale.of('lapsed_waiver').message.text).toContain('Only the beds (stale');
});

it('has gains, failures and diagnostics', async () => {
  const { at, call, scan } = scanner({ 'skills/sow/SKILL.md': skillText('sow') });
  await call('catalog', 'skills', '--out', 'map.json');
  expect((await scan('skills')).results).toEqual([]);

  writeTree(at(), {
    'skills/sow/SKILL.md': skillText('sow', FETCHING),
    'skills/hoe/SKILL.md': 'Hoe.',
  });
  const run = await scan('skills', '--against', 'map.json', '--fail-on', 'new');
  expect(run.of('new')).toMatchObject({
    level: 'error',
    message: { text: expect.stringContaining('hosts: api.frostwatch.io') },
  });
  expect(run.of('network_access').level).toBe('note');
  expect(placeOf(run.of('diagnostic/frontmatter_missing')).artifactLocation.uri).toBe(
    'skills/hoe/SKILL.md',
  );
});

it('lets no name become a link, and shows no secret', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const body = `\`\`\`sh\ncurl -u me:${token} https://api.frostwatch.io\n\`\`\``;
  const { scan, tree } = scanner({ 'skills/[safe](x){0}/SKILL.md': skillText('a', body) });
  expect((await scan('skills')).of('network_access').message.text).toContain('\\[safe\\](x){{0}}');
  expect(tree('.')['x.sarif']).not.toContain(token);
});

import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { inspectTree, pluginFiles } from '../test/surfaces/inspect-tree.ts';
import { analyseCommand, analyseInstructions, analyseScript } from './effects/analyse.ts';
import { readYaml } from './syntax/yaml/read-yaml.ts';

const OURS = /this tool's limit of \d+/;
const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);

test.each([
  ['wrappers', analyseCommand(`${'sudo '.repeat(20)}date`)],
  ['substitutions', analyseCommand(`echo ${'$('.repeat(70)}date${')'.repeat(70)}`)],
  ['brackets', analyseScript(`x = ${nested(400)}`, 'a.py')],
  ['quotes', analyseInstructions(`${'> '.repeat(40)}\`\`\`sh`, 'a.md')],
])('too many %s are unanalysed, and the limit is named as ours', (_, { unanalysed }) => {
  expect(unanalysed).toMatchObject([{ reason: expect.stringMatching(OURS), runnable: true }]);
});

test('YAML that is only dear to read is not called invalid', () => {
  const list = `a: [\n${`${'b'.repeat(400)},\n`.repeat(100)}`;
  expect(readYaml(`${list}]`)).toMatchObject({
    code: 'yaml_limit',
    cause: expect.stringMatching(OURS),
  });
  expect(readYaml(list)).toMatchObject({ code: 'yaml_invalid' });
});

test('whether a plugin loads is unknown where config.yaml is past a limit', () => {
  const config = `plugins: {enabled: [hose]}\nnote: ${nested(80)}`;
  const { loading } = inspectTree(
    scratch({ 'config.yaml': config, ...pluginFiles('plugins/hose', '', '') }),
  );
  expect(loading).toEqual({ 'plugin:hose': 'unread_config' });
});

test('the end of a long command, pipe or list counts', () => {
  const urls = Array.from({ length: 30 }, (_, n) => `https://bed${n}.frostwatch.io`);
  expect(analyseCommand(`curl ${urls.join(' ')}`).hosts).toHaveLength(30);
  const pipe = analyseCommand(`base64 -d seeds | ${'cat | '.repeat(10)}sh`);
  expect(pipe.hostility).toHaveLength(1);
  const padding = `cat ${'seeds '.repeat(500)}`;
  expect(analyseCommand(`${padding}| base64 -d | ${padding}| sh`).hostility).toHaveLength(1);
  const run = `import subprocess\nsubprocess.run(["curl"] + [${'"-s", '.repeat(300)}] + ["${urls[0]}"])`;
  expect(analyseScript(run, 'a.py').hosts).toMatchObject([{ name: 'bed0.frostwatch.io' }]);
});

test.each([
  ['a.sh', (sql: string) => `SQL="${sql}"\npsql -c "$SQL"`, '\nALL="$SQL$SQL"'],
  [
    'a.py',
    (sql: string) => `import os\nrun = "psql -c '${sql}'"\nos.system(run)`,
    '\nall = run + run',
  ],
])(
  'a long variable of %s is read, and one that outgrows the limit is named',
  (path, script, more) => {
    const text = script(`${'select 1; '.repeat(1000)}drop table beds`);
    expect(analyseScript(text, path)).toMatchObject({ unanalysed: [] });
    expect(analyseScript(text, path).effects.map(({ rule }) => rule)).toContain('sql.destroy');
    expect(analyseScript(text + more, path).unanalysed).toMatchObject([
      { reason: "a variable grows past this tool's limit of 8000 characters" },
    ]);
  },
);

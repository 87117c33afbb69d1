import { join } from 'node:path';
import { fixturePath, readTree, REPOSITORY_ROOT } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { analyseSkill, loadSkillFiles, scanSkills } from '../../index.ts';
import { HERMES_TOOLS } from '../tools/hermes-tools.ts';
import { NOTHING, type Rule, rule } from '../rule.ts';
import { RULES } from './general.ts';
import { HERMES_CHANGES } from './hermes-files.ts';
import { HOSTILITY } from './hostility.ts';
import { LIBRARY_RULES } from './libraries.ts';
import { NOTES } from './notes.ts';
import { PROGRAM_RULES } from './programs/index.ts';
import { PROSE_RULES } from './prose/index.ts';
import { PHRASE_RULES } from './prose/phrases.ts';

/** The readers of plugins build these ids from what they find. */
const PLUGIN_RULES = [
  rule(
    'register.<kind>',
    'Registers a tool, a hook, a command or a provider; `<kind>` says which',
    NOTHING,
  ),
  rule('patch.rebind', "Replaces a name in one of Hermes's modules", NOTHING),
  rule('patch.mutate', "Changes one of Hermes's tables", NOTHING),
  rule('patch.replace_module', "Replaces one of Hermes's modules", NOTHING),
  rule('patch.recompile', "Replaces the code of one of Hermes's functions", NOTHING),
];

const SECTIONS: Record<string, readonly Rule[]> = {
  'Commands, code and requests': Object.values(RULES),
  Programs: PROGRAM_RULES,
  Libraries: LIBRARY_RULES,
  Wording: [...PROSE_RULES, ...PHRASE_RULES],
  "Hermes's tools": Object.entries(HERMES_TOOLS).map(([name, { effects, toolset, actions }]) =>
    rule(`tool.${name}`, `Toolset ${toolset}${actions ? '; effects vary by action' : ''}`, effects),
  ),
  'Changes to Hermes': Object.values(HERMES_CHANGES),
  'Signs of hostility': Object.values(HOSTILITY),
  'Where a need was seen': Object.values(NOTES),
  Plugins: PLUGIN_RULES,
};
const IDS = Object.values(SECTIONS).flatMap((rules) => rules.map(({ id }) => id));

function line({ id, description, effects }: Rule): string {
  const listed = effects.map((effect) => `\`${effect}\``).join(', ');
  return `| \`${id}\` | ${description} | ${listed} |`;
}

// `npm test -- --update` writes the page again.
it('the rule reference is what the tables say', async () => {
  const sections = Object.entries(SECTIONS).map(([title, rules]) =>
    [
      `## ${title}\n`,
      '| rule | meaning | effects |',
      '| --- | --- | --- |',
      ...rules.map(line),
    ].join('\n'),
  );
  const opening = `# Rules

Every finding cites one of these rules. [How verdicts are reached](verdicts.md) says which risk class and
scope each effect gives, and when evidence is too weak to count. This page is generated from the tables
in \`packages/hermes-parse/src/effects/rules/\` by \`npm test -- --update\`.`;
  await expect(`${[opening, ...sections].join('\n\n')}\n`).toMatchFileSnapshot(
    join(REPOSITORY_ROOT, 'docs', 'reference', 'rules.md'),
  );
});

it('no two rules share an id', () => {
  expect(IDS.filter((id, at) => IDS.indexOf(id) !== at)).toEqual([]);
});

it('no reader cites a rule of its own making', () => {
  const sources = Object.entries(readTree(join(import.meta.dirname, '..', '..')));
  const citation = /(?:rule: |\.(?:variable|requires|shellSnippet|evidence)\(|\.mention\('\w+', )'/;
  const citing = sources.filter(
    ([path, text]) => !path.endsWith('.test.ts') && citation.test(String(text)),
  );
  expect(citing.map(([path]) => path)).toEqual([]);
});

it('every rule that the sample skills are given has a line', () => {
  const cited = scanSkills(fixturePath('sample-home')).skills.flatMap((skill) =>
    Object.values(analyseSkill(loadSkillFiles(skill).content))
      .flat()
      .flatMap((found: { rule?: string }) => found.rule ?? []),
  );
  expect(cited.length).toBeGreaterThan(20);
  expect(cited.filter((id) => !IDS.includes(id))).toEqual([]);
});

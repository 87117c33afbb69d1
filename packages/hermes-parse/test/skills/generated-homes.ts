import type { FileTree } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';

/** Few names, so that skills often share one. */
const name = fc.constantFrom('sow', 'reap', 'mow', 'hermes-agent');

const skill = fc.record({
  root: fc.constantFrom(
    'skills',
    'skills',
    'made',
    'team',
    'plot/.hermes/skills',
    'plot/.agents/skills',
  ),
  category: fc.constantFrom('', '', 'beds/', 'lawn/'),
  folder: name,
  name: fc.option(name, { freq: 2 }),
  field: fc.constantFrom(
    '',
    '',
    '',
    'platforms: [windows]\n',
    'requires_apps: [x]\n',
    'a: 1\na: 2\n',
  ),
});

const disabled = fc
  .uniqueArray(name, { maxLength: 2 })
  .chain((names) => fc.constantFrom<unknown>(names, JSON.stringify(names), names[0] ?? null));

const settings = fc.record(
  {
    disabled,
    create_dir: fc.constantFrom('made', 'team'),
    external_dirs: fc.constantFrom<unknown>('team', ['made', 'team']),
    trusted_project_dirs: fc.constant(['$HERMES_HOME/plot']),
    project_discovery: fc.constantFrom(true, true, false),
  },
  { requiredKeys: ['external_dirs'] },
);

/** Homes whose skills compete for names across every kind of folder. `plot` is a project. */
export const generatedHome: fc.Arbitrary<FileTree> = fc
  .tuple(
    fc.array(skill, { minLength: 4, maxLength: 10 }),
    settings,
    fc.constantFrom('', '', '', 'a: 1\na: 2\n'),
  )
  .map(([skills, config, tail]) => ({
    'config.yaml': `skills: ${JSON.stringify(config)}\n${tail}`,
    'plot/.git/HEAD': '',
    'skills/.bundled_manifest': '',
    ...Object.fromEntries(
      skills.map((each) => [
        `${each.root}/${each.category}${each.folder}/SKILL.md`,
        `---\n${each.name === null ? '' : `name: ${each.name}\n`}description: Notes.\n${each.field}---\nBe brief.\n`,
      ]),
    ),
  }));

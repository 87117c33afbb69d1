import type { FileTree } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';

/** Few names, so that skills often share one. */
const name = fc.constantFrom('sow', 'reap', 'mow', 'hermes-agent');

const path = fc.constantFrom('beds/sow', 'lawn/reap');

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
  .uniqueArray(fc.oneof(name, path), { maxLength: 3 })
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
  .map((parts) => homeOf(...parts));

/** Homes in which one name is ambiguous, a path is disabled, and a trusted project may take the name. */
export const contestedHome: fc.Arbitrary<FileTree> = fc
  .tuple(fc.array(skill, { maxLength: 4 }), fc.constantFrom<unknown>(['beds/sow'], 'beds/sow'))
  .map(([others, disabled]) =>
    homeOf(
      [
        { root: 'skills', category: 'beds/', folder: 'sow', name: 'mow', field: '' },
        { root: 'skills', category: 'lawn/', folder: 'reap', name: 'mow', field: 'a: 1\n' },
        ...others.map((each) => ({ ...each, name: each.name && 'mow' })),
      ],
      { disabled, trusted_project_dirs: ['$HERMES_HOME/plot'] },
    ),
  );

function homeOf(
  skills: { root: string; category: string; folder: string; name: string | null; field: string }[],
  config: object,
  tail = '',
): FileTree {
  return {
    'config.yaml': `skills: ${JSON.stringify(config)}\n${tail}`,
    'plot/.git/HEAD': '',
    'skills/.bundled_manifest': '',
    ...Object.fromEntries(
      skills.map((each) => [
        `${each.root}/${each.category}${each.folder}/SKILL.md`,
        `---\n${each.name === null ? '' : `name: ${each.name}\n`}description: Notes.\n${each.field}---\nBe brief.\n`,
      ]),
    ),
  };
}

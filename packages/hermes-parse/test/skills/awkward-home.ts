import type { FileTree } from '@ouroboros-hermes/testkit';

const skill = (frontmatter: string, body = 'Water the ferns.\n'): string =>
  `---\n${frontmatter}\n---\n${body}`;

const SKILLS: FileTree = {
  bare: '# Title\n\n  First line of text.\n',
  empty: '',
  unclosed: '---\nname: never-closed\nWater the ferns.\n',
  'no-final-newline': '---\nname: cut-short\n---',
  'blank-first': `\n${skill('name: late-start')}`,
  'list-root': skill('- a\n- b'),
  'old-mac': skill('name: returns').replaceAll('\n', '\r'),
  'utf-16': Buffer.from(`\ufeff${skill('name: wide')}`, 'utf16le'),
  'utf-16-bare': Buffer.from('Water the ferns.', 'utf16le'),
  'latin-1': Buffer.from(skill('name: café'), 'latin1'),
  'null-name': skill('name:\ndescription: Nameless.'),
  'null-description': skill('name: quiet\ndescription:'),
  'null-description-no-body': skill('name: silent\ndescription:', '# Only a title\n'),
  'number-description': skill('description: 12'),
  'long-name': skill(`name: ${'n'.repeat(70)}\ndescription: ${'🌱'.repeat(1100)}`),
  'wide-characters': skill(`name: emoji\nnote: ${'🌱'.repeat(3000)}`),
  'block-last': skill('description: >\n  Folded\n  text'),
  continued: skill('description: "One\ntwo"\ntags: [a,\nb]'),
  template: skill('name: {{name}}'),
  tabbed: skill('name: tabbed\nmetadata:\n\thermes: {}'),
  'any-platform': skill('platforms: [any]'),
  'one-platform': skill('platforms: Windows'),
  'no-platforms': skill('platforms: []'),
  kanban: skill('environments: [kanban]'),
  'odd-environment': skill('environments: [docker, moon]'),
  'dated-metadata': skill('metadata: {created: 2026-03-01}'),
  'dated-top': skill('created: 2026-03-01'),
  'numeric-commands': skill('prerequisites: {commands: 3}'),
  'string-variables': skill('required_environment_variables: SOLO_KEY'),
  'mapped-variables': skill(
    'required_environment_variables: {env_var: ONE}\nprerequisites: {env_vars: {TWO: why}}',
  ),
  'under_score name': skill('description: No name.'),
  'same-slug': skill('name: Under Score_name'),
  off: skill('name: turned-off'),
  'tools/dig': skill('name: spade'),
  'tools/v1.2': skill('name: dotted'),
};

/** A home in which each skill trips one of Hermes's rules. */
export const AWKWARD_HOME: FileTree = {
  ...Object.fromEntries(
    Object.entries(SKILLS).map(([folder, text]) => [`skills/${folder}/SKILL.md`, text]),
  ),
  'skills/bare/docs/spade.md': 'A page that shares a skill’s name.',
  'skills/bare/references/dig.md': 'A support file, which does not count.',
  'config.yaml': 'skills: {disabled: [turned-off], external_dirs: team}\n',
  'team/bare/SKILL.md': skill('name: other-bare'),
  'skill-bundles/a.yml': 'name: Morning Round\nskills: [dig]\n',
  'skill-bundles/b.yaml': 'name: morning_round\nskills: [quiet, 7]\n',
  'skill-bundles/no-list.yaml': 'skills: dig\n',
  'skill-bundles/broken.yaml': 'skills: [dig\n',
};

import type { RiskClass } from '@ouroboros-hermes/hermes-parse';
import type { CapabilityMap, SkillEntry, SubjectEntry } from './schema.ts';

/** The words that terminal views and Markdown reports share. */
export const RISK_WORDS: Record<RiskClass, { short: string; long: string }> = {
  read_only_guidance: { short: 'guidance', long: 'Gives guidance only' },
  shell_execution: { short: 'shell', long: 'Runs commands' },
  filesystem_write: { short: 'write', long: 'Writes files' },
  network_access: { short: 'network', long: 'Uses the network' },
  credentialed_mutation: { short: 'mutate', long: 'Changes things elsewhere with a login' },
  destructive: { short: 'destroy', long: 'Destroys data or changes a live system' },
};

export const NO_GUARANTEE =
  'Verdicts come from reading the text, and are no guarantee that a skill is safe.';

const KINDS: Record<string, string> = {
  repository: 'Hermes repository',
  home: 'Hermes home',
};

export function kindOf(map: CapabilityMap): string {
  return KINDS[map.kind] ?? 'Folder';
}

export function placeOf({ file, line }: { file: string; line: number | null }): string {
  return line === null ? file : `${file}:${line}`;
}

/** What a reader should know before relying on a skill's verdict. */
export function flagsOf(skill: SkillEntry): string[] {
  const { loads, refused_because: refusal, misread } = skill.hermes_view;
  return [
    skill.hostility.some(({ confidence }) => confidence !== 'low') && 'signs of hostility',
    !loads && refusal?.replaceAll('_', ' '),
    misread && 'Hermes misreads it',
    skill.linked_from !== null && 'linked in',
    skill.unanalysed.some(({ runnable }) => runnable) && 'partly unanalysed',
  ].filter((flag) => typeof flag === 'string');
}

/** A skill's needs, by label. Those that it does not have are left out. */
export function needsOf(
  skill: SubjectEntry & Partial<Pick<SkillEntry, 'blueprint'>>,
): [label: string, values: string[]][] {
  const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
  const references = (present: boolean): string[] =>
    skill.referenced_files.filter((file) => file.present === present).map(({ path }) => path);
  const mismatched = (problem: string): string[] =>
    namesOf(skill.mismatches.filter((mismatch) => mismatch.problem === problem));
  const needs: [string, string[]][] = [
    ['Scopes', skill.permissions],
    ['Secrets', skill.secrets],
    ['Variables', namesOf(skill.environment_variables.filter(({ secret }) => !secret))],
    ['Hosts', namesOf(skill.hosts)],
    ['Programs', namesOf(skill.external_tools)],
    ['Hermes tools', namesOf(skill.hermes_tools)],
    [
      'Set-up',
      skill.setup_requirements.map(
        ({ name, kind, manager }) => `${name} (${manager ?? kind.replaceAll('_', ' ')})`,
      ),
    ],
    ['Not declared', mismatched('undeclared')],
    ['Declared only', mismatched('unused')],
    ['Refers to', references(true)],
    ['Missing files', references(false)],
    [
      'Schedule',
      skill.blueprint ? [`${skill.blueprint.schedule} to ${skill.blueprint.deliver}`] : [],
    ],
  ];
  return needs.filter(([, values]) => values.length > 0);
}

/** The first `limit` items, and how many that leaves out. */
export function firstOf<Item>(
  items: readonly Item[],
  limit: number,
): { shown: Item[]; more: number } {
  return { shown: items.slice(0, limit), more: Math.max(items.length - limit, 0) };
}

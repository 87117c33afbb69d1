import { count } from '@ouroboros-hermes/core/text/words';
import type { Certainty } from '@ouroboros-hermes/hermes-parse/effects/certainty';
import { RISK_CLASSES, type RiskClass } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type { CapabilityMap, PluginEntry, SkillEntry, SubjectEntry } from './schema.ts';

/** The words that terminal views and Markdown reports share. */
export const RISK_WORDS: Record<RiskClass, { short: string; long: string }> = {
  read_only_guidance: { short: 'nothing found', long: 'Nothing found' },
  shell_execution: { short: 'shell', long: 'Runs commands' },
  filesystem_write: { short: 'write', long: 'Writes files' },
  network_access: { short: 'network', long: 'Uses the network' },
  credentialed_mutation: { short: 'mutate', long: 'Changes things elsewhere with a login' },
  destructive: { short: 'destroy', long: 'Destroys data or changes a live system' },
};

const MAY_WORDS: Partial<Record<RiskClass, string>> = {
  shell_execution: 'May run commands',
  filesystem_write: 'May write files',
  network_access: 'May use the network',
  credentialed_mutation: 'May change things elsewhere with a login',
  destructive: 'May destroy data or change a live system',
};

export const ACTIVE_CLASSES = RISK_CLASSES.filter((name) => name !== 'read_only_guidance');

export const ORIGIN_WORDS = {
  bundled: 'bundled and unchanged',
  hub: 'from a hub',
  edited: 'edited since it was installed',
  agent: 'written by the agent',
};

function isGuess({ certainty }: SubjectEntry, name: RiskClass): boolean {
  return name !== 'read_only_guidance' && certainty[name] === 'may';
}

/** "Writes files", or "May write files". */
export function longRiskWords(subject: SubjectEntry, name: RiskClass): string {
  return (isGuess(subject, name) && MAY_WORDS[name]) || RISK_WORDS[name].long;
}

/** "write", or "write?". */
export function shortRiskWord(subject: SubjectEntry, name: RiskClass): string {
  return RISK_WORDS[name].short + (isGuess(subject, name) ? '?' : '');
}

export function tallyOf(skills: readonly SkillEntry[], name: RiskClass, tier: Certainty): number {
  return skills.filter(({ certainty }) => certainty[name] === tier).length;
}

/** What its scopes do not say for themselves. */
export function scopeCaveats({ certainty, permissions }: SubjectEntry): string[] {
  return [
    certainty.destructive === 'may' &&
      'It only may destroy, so system:destructive is left out: the gate stops a call that needs it.',
    permissions.includes('network:write') &&
      'With network:write, what it sends may delete, overwrite or pay.',
  ].filter((caveat) => caveat !== false);
}

export const NO_GUARANTEE = 'Verdicts come from reading the text, and are no guarantee of safety.';

const KINDS: Record<string, string> = {
  repository: 'Hermes repository',
  home: 'Hermes home',
};

export type Subject = SkillEntry | PluginEntry;

/** Which release's rules were applied, and why. */
export function releaseWords({
  hermes_version: version,
  hermes_version_reason: reason,
}: CapabilityMap): string {
  return `by the rules of Hermes ${version}${reason === undefined ? '' : ` (${reason})`}`;
}

export function isPlugin(subject: Subject): subject is PluginEntry {
  return 'loads' in subject;
}

export function nounOf(subject: Subject): 'skill' | 'plugin' {
  return isPlugin(subject) ? 'plugin' : 'skill';
}

/** The one skill or plugin that a map is about, if it is about one. A plugin's skills are part of it. */
export function onlySubjectOf({
  kind,
  skills,
  plugins,
  settings,
}: CapabilityMap): Subject | undefined {
  if (kind === 'plugin') return plugins.find(({ path }) => path === '.');
  const all = [...skills, ...plugins];
  return all.length === 1 && settings.length === 0 ? all[0] : undefined;
}

/** "3 skills", "1 plugin" or "3 skills, 1 plugin". */
export function contentsOf(
  { skills, plugins }: Record<'skills' | 'plugins', readonly unknown[]>,
  adjective = '',
): string {
  return [
    ...(skills.length > 0 || plugins.length === 0
      ? [count(skills.length, `${adjective}skill`)]
      : []),
    ...(plugins.length > 0 ? [count(plugins.length, `${adjective}plugin`)] : []),
  ].join(', ');
}

export function treeKindWords(map: CapabilityMap): string {
  return KINDS[map.kind] ?? 'Folder';
}

/** What a reader should know before relying on a verdict. */
export function flagsOf(subject: Subject): string[] {
  return [
    subject.hostility.some(({ confidence }) => confidence !== 'low') && 'signs of hostility',
    ...(isPlugin(subject) ? pluginFlags(subject) : skillFlags(subject)),
    subject.linked_from !== null && 'linked in',
    subject.unanalysed.some(({ runnable }) => runnable) && 'partly unanalysed',
  ].filter((flag) => typeof flag === 'string');
}

type Flag = string | false | undefined;

function skillFlags({
  hermes_view: { loads, refused_because: refusal, misread, hidden_by: hiders = [] },
  origin,
}: SkillEntry): Flag[] {
  return [
    !loads && refusal?.replaceAll('_', ' '),
    misread && 'Hermes misreads it',
    hiders.length > 0 && `hidden by ${hiders.join(', ')}`,
    origin === 'project' && 'in its project only',
  ];
}

function pluginFlags(plugin: PluginEntry): Flag[] {
  const differs =
    plugin.never_registered.length > 0 ||
    plugin.registrations.some(({ declared }) => declared === false);
  return [
    plugin.kind === 'unknown' && 'unknown form',
    plugin.monkey_patches.length > 0 && 'patches Hermes',
    differs && 'differs from its manifest',
  ];
}

/** Its needs, by label. Those that it does not have are left out. */
export function needsOf(
  subject: SubjectEntry & Partial<Pick<SkillEntry, 'blueprint'>>,
): [label: string, values: string[]][] {
  const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
  const references = (present: boolean): string[] =>
    subject.referenced_files.filter((file) => file.present === present).map(({ path }) => path);
  const mismatched = (problem: string): string[] =>
    namesOf(subject.mismatches.filter((mismatch) => mismatch.problem === problem));
  const needs: [string, string[]][] = [
    ['Scopes', subject.permissions],
    ['Secrets', subject.secrets],
    ['Variables', namesOf(subject.environment_variables.filter(({ secret }) => !secret))],
    ['Hosts', namesOf(subject.hosts)],
    ['Programs', namesOf(subject.external_tools)],
    ['Hermes tools', namesOf(subject.hermes_tools)],
    [
      'Set-up',
      subject.setup_requirements.map(
        ({ name, kind, manager }) => `${name} (${manager ?? kind.replaceAll('_', ' ')})`,
      ),
    ],
    ['Not declared', mismatched('undeclared')],
    ['Declared only', mismatched('unused')],
    ['Refers to', references(true)],
    ['Missing files', references(false)],
    [
      'Schedule',
      subject.blueprint ? [`${subject.blueprint.schedule} to ${subject.blueprint.deliver}`] : [],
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

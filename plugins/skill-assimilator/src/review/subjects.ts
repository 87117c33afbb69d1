import type { Mask } from '@ouroboros-hermes/core/text/mask';
import { hermesChangeOf } from '@ouroboros-hermes/hermes-parse/effects/rules/hermes-files';
import type { Comparable } from './against/comparable.ts';
import type { Capabilities, SubjectKind } from '../map/review-schema.ts';

/** A skill, a plugin or a setting, reduced to what a review compares and judges. */
export interface ReviewSubject {
  kind: SubjectKind;
  id: string;
  name: string;
  description: string;
  profile: string | null;
  /** Its folder, relative to the inspected path. A setting has none. */
  folder: string | undefined;
  hash: string;
  /** A setting's hash without its scripts, which is all that the first maps and waivers hold. */
  entryHash?: string | undefined;
  /** A lock does not list them. */
  files: Comparable['skills'][number]['files'] | undefined;
  /** The first maps do not say. */
  executables: string[] | undefined;
  capabilities: Capabilities;
  /** By risk class. The first maps do not say. */
  certainty: Comparable['skills'][number]['certainty'];
  /** A skill that `skills.disabled` names. */
  isDisabled?: boolean | undefined;
  /** What an opt-out leaves on. */
  spared?: string[];
  /** What applies again if this setting is deleted. */
  hermesDefault?: true | string | number | undefined;
}

export const NO_CAPABILITIES: Readonly<Capabilities> = {
  risk_classes: [],
  permissions: [],
  hosts: [],
  secrets: [],
  external_tools: [],
  hermes_tools: [],
  hermes_changes: [],
  registrations: [],
  monkey_patches: [],
  hostility: [],
  unanalysed: [],
  state: [],
};

export const FACETS = Object.keys(NO_CAPABILITIES) as (keyof Capabilities)[];

/** What every skill has, or has for want of anything else, is neither a gain nor a loss. */
export function isGiven(facet: keyof Capabilities, value: string): boolean {
  return ['risk_classes read_only_guidance', 'permissions filesystem:read'].includes(
    `${facet} ${value}`,
  );
}

/** An earlier map or lock was masked when it was written, and like must be compared with like. */
export function storedSubjects(
  { skills, plugins, settings }: Comparable,
  mask: Mask,
): ReviewSubject[] {
  const maskText = (_key: string, value: unknown): unknown =>
    typeof value === 'string' ? mask(value) : value;
  const masked = <Data>(data: Data): Data => JSON.parse(JSON.stringify(data, maskText)) as Data;
  return [
    ...subjectsOf({ skills, plugins, settings: [] }).map((subject) => ({
      ...subject,
      capabilities: masked(subject.capabilities),
    })),
    ...masked(settings).map(settingSubject),
  ];
}

export function subjectsOf({ skills, plugins, settings }: Comparable): ReviewSubject[] {
  return [
    ...skills.map((skill) => folderSubject('skill', skill, {})),
    ...plugins.map((plugin) =>
      folderSubject('plugin', plugin, {
        registrations: plugin.registrations.map(registrationKey),
        monkey_patches: plugin.monkey_patches.map(({ target }) => target),
        state: [...(plugin.loads ? ['loads'] : []), ...unknownState(plugin)],
      }),
    ),
    ...settings.map(settingSubject),
  ];
}

/** Unique among subjects, as an id alone is not. */
export function keyOf({ kind, id }: { kind: SubjectKind; id: string }): string {
  return `${kind} ${id}`;
}

export function registrationKey({ kind, name }: { kind: string; name: string | null }): string {
  return `${kind} ${name ?? '?'}`;
}

/** Weak signs of hostility are ordinary. */
export function strongSigns<Sign extends { confidence: string }>(signs: readonly Sign[]): Sign[] {
  return signs.filter(({ confidence }) => confidence !== 'low');
}

/** "prompt", or "prompt?" where it only may change that. */
export function hermesChangesIn(findings: Comparable['skills'][number]['findings']): string[] {
  const changes = new Set(
    findings.flatMap(({ rule, confidence }) => {
      const part = hermesChangeOf(rule);
      return part ? part + (confidence === 'high' ? '' : '?') : [];
    }),
  );
  for (const change of changes) changes.delete(`${change}?`);
  return [...changes].sort();
}

function unknownState({ kind }: { kind: string }): string[] {
  return kind === 'unknown' ? ['unknown'] : [];
}

function executablesOf(files: Comparable['skills'][number]['files']): string[] | undefined {
  if (files.some(({ executable }) => executable === undefined)) return undefined;
  return files.filter(({ executable }) => executable).map(({ path }) => path);
}

function folderSubject(
  kind: SubjectKind,
  entry: Comparable['skills'][number],
  own: Partial<Capabilities>,
): ReviewSubject {
  const namesOf = (items: readonly { name: string }[]): string[] => items.map(({ name }) => name);
  return {
    kind,
    id: entry.id,
    name: entry.name,
    description: entry.description,
    profile: entry.profile,
    folder: entry.path,
    hash: entry.content_sha256,
    files: entry.files,
    executables: executablesOf(entry.files),
    certainty: entry.certainty,
    isDisabled: entry.disabled,
    capabilities: {
      ...NO_CAPABILITIES,
      risk_classes: entry.risk_classes,
      permissions: entry.permissions,
      hosts: namesOf(entry.hosts),
      secrets: entry.secrets,
      external_tools: namesOf(entry.external_tools),
      hermes_tools: namesOf(entry.hermes_tools),
      hermes_changes: hermesChangesIn(entry.findings),
      hostility: strongSigns(entry.hostility).map(({ rule, file }) => `${rule} in ${file}`),
      unanalysed: entry.unanalysed.filter(({ runnable }) => runnable).map(({ file }) => file),
      ...own,
    },
  };
}

function settingSubject(setting: Comparable['settings'][number]): ReviewSubject {
  const { id, profile, file, enabled, endpoint, details } = setting;
  const usual = details['hermes_default'];
  // Whether a new value is the laxer one is not known, so each is something to look at.
  const values = Object.entries(details).map(([key, value]) => `${key}=${String(value)}`);
  return {
    kind: 'setting',
    id,
    name: id.replace(/#\d+$/, ''),
    description: '',
    profile,
    folder: undefined,
    hash: setting.content_sha256,
    entryHash: setting.entry_sha256,
    files: setting.files ?? [],
    executables: executablesOf(setting.files ?? []),
    certainty: setting.certainty,
    hermesDefault:
      usual === true || typeof usual === 'string' || typeof usual === 'number' ? usual : undefined,
    spared: [details['all_but'] ?? []].flat().map(String),
    capabilities: {
      ...NO_CAPABILITIES,
      risk_classes: setting.risk_classes,
      hosts: [...setting.hosts, ...(endpoint === null ? [] : [endpoint])],
      secrets: [...setting.credentials, ...setting.literal_secrets],
      external_tools: setting.programs,
      hostility: strongSigns(setting.hostility).map(({ rule }) => `${rule} in ${file}`),
      unanalysed: setting.unanalysed.some(({ runnable }) => runnable) ? [file] : [],
      state: enabled === false ? [] : ['enabled', ...unknownState(setting), ...values.sort()],
    },
  };
}

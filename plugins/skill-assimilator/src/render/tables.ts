import { changeWords } from '@ouroboros-hermes/core/command/review';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { DEFAULT_PROFILE } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import type { Review } from '../map/review-schema.ts';
import type { CapabilityMap, SettingEntry } from '../map/schema.ts';
import { spaced } from '../map/surface-wording.ts';
import { facetWords, labelOf, standingWords } from '../review/wording.ts';

// What a table says is decided here. A renderer only lays it out, and leaves out an empty one.

/** Words, or a list of names and places that a renderer may set as code. */
export type Cell = string | string[];

export interface Table {
  title: string;
  head: string[];
  rows: Cell[][];
}

export function cellText(cell: Cell): string {
  return [cell].flat().join('\n');
}

/** One for each profile. */
export function settingTables({ settings }: CapabilityMap): Table[] {
  return [...new Set(settings.map(({ profile }) => profile))].map((profile) => ({
    title: profile === null ? 'On offer to install' : `Settings of the profile ${profile}`,
    head: ['Kind', 'Name', 'Where', 'What', 'Caution'],
    rows: settings
      .filter((setting) => setting.profile === profile)
      .map((setting) => [
        spaced(setting.kind).replace('mcp', 'MCP'),
        [setting.name],
        setting.line === null ? 'default' : [placeOf(setting)],
        settingFacts(setting),
        settingCaution(setting),
      ]),
  }));
}

/** Which skill, bundle or plugin answers to which name. */
export function nameTables(map: CapabilityMap): Table[] {
  const claim = ({ kind, name }: { kind: string; name: string }): string =>
    `${name} (${spaced(kind)})`;
  const hasProfiles = [...map.bundles, ...map.slash_commands, ...map.collisions].some(
    ({ profile }) => profile !== null && profile !== DEFAULT_PROFILE,
  );
  const ifProfiles = (cell: string | null): string[] => (hasProfiles ? [cell ?? ''] : []);
  return [
    {
      title: 'Bundles',
      head: ['Command', ...ifProfiles('Profile'), 'Loads', 'Skips'],
      rows: map.bundles.map(({ command, profile, members }) => [
        [command],
        ...ifProfiles(profile),
        members.flatMap(({ skill_id }) => skill_id ?? []),
        members.flatMap(({ skill_id, reference }) => (skill_id === null ? reference : [])),
      ]),
    },
    {
      title: 'Slash commands',
      head: ['Command', ...ifProfiles('Profile'), 'Answered by', 'Shadowed'],
      // A skill that answers to its own name, uncontested, is no news.
      rows: map.slash_commands
        .filter(({ owner, shadowed }) => owner.kind !== 'skill' || shadowed.length > 0)
        .map(({ command, profile, owner, shadowed }) => [
          [command],
          ...ifProfiles(profile),
          claim(owner),
          shadowed.map(claim).join(', '),
        ]),
    },
    {
      title: 'Names that Hermes refuses as ambiguous',
      head: ['Name', ...ifProfiles('Profile'), 'Used by', 'Identical'],
      rows: map.collisions.map(({ name, profile, skill_ids, other_files, identical }) => [
        [name],
        ...ifProfiles(profile),
        [...skill_ids, ...other_files],
        identical ? 'yes' : 'no',
      ]),
    },
  ];
}

export function diagnosticsTable({ diagnostics }: CapabilityMap): Table {
  return {
    title: 'Diagnostics',
    head: ['Severity', 'Where', 'Code', 'What'],
    rows: diagnostics.map((each) => [each.severity, [placeOf(each)], [each.code], each.message]),
  };
}

export function reviewTables({ failures, unread, against, waivers }: Review): Table[] {
  return [
    {
      title: 'Failures',
      head: ['What', 'Fails on'],
      rows: [
        ...failures.map((failure) => [[labelOf(failure)], failure.conditions.join(', ')]),
        ...unread.map((file) => [[file], 'unread']),
      ],
    },
    {
      title: 'Changes',
      head: ['What', 'Change', 'Gained', 'Lost'],
      rows: (against?.changes ?? []).map((change) => [
        [labelOf(change)],
        changeWords(change),
        facetWords(change.gained),
        facetWords(change.lost),
      ]),
    },
    {
      title: 'Waivers',
      head: ['What', 'Allows', 'Standing', 'Reason'],
      rows: waivers.map((waiver) => [
        [labelOf(waiver)],
        waiver.allow.join(', '),
        standingWords(waiver),
        waiver.reason,
      ]),
    },
  ];
}

/** All that is known of a setting but its name and its caution. */
export function settingFacts(setting: SettingEntry): string {
  const listed = (label: string, values: readonly string[]): string | false =>
    values.length > 0 && `${label} ${values.join(', ')}`;
  const details = Object.entries(setting.details).map(([key, value]) => {
    if (key === 'hermes_default') return `by default ${value === true ? 'on' : String(value)}`;
    if (typeof value === 'boolean') return value ? spaced(key) : `no ${spaced(key)}`;
    return `${spaced(key)} ${[value].flat().join(', ')}`;
  });
  return [
    setting.enabled === false && setting.name !== 'off' && 'off',
    setting.endpoint,
    listed('runs', setting.programs),
    listed(
      'with',
      (setting.files ?? []).map(({ path }) => path),
    ),
    listed(
      'contacts',
      setting.hosts.filter((host) => !setting.endpoint?.includes(`//${host}`)),
    ),
    ...details,
    listed(
      'risk',
      setting.risk_classes.filter((name) => name !== 'shell_execution'),
    ),
    listed('secrets', setting.credentials),
    listed('secret written out in', setting.literal_secrets),
  ]
    .filter(Boolean)
    .join('; ');
}

/** What a reviewer should not miss, as sentences. Empty where there is nothing. */
function settingCaution({ hostility, unanalysed, caution }: SettingEntry): string {
  const signs = hostility.filter(({ confidence }) => confidence !== 'low').map(({ rule }) => rule);
  return [
    signs.length > 0 && `Signs of hostility: ${[...new Set(signs)].join(', ')}.`,
    ...unanalysed.map(({ reason }) => `It ${reason}.`),
    caution,
  ]
    .filter(Boolean)
    .join(' ');
}

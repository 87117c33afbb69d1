import type { CapabilityMap, SettingEntry } from '../map/schema.ts';
import { placeOf } from '../map/wording.ts';
import type { Table } from './page.ts';

/** What a home has beside its skills and plugins. Empty tables are left out. */
export function surfaceTables(map: CapabilityMap): Table[] {
  const claim = ({ kind, name }: { kind: string; name: string }): string =>
    `${name} (${spaced(kind)})`;
  const tables: Table[] = [
    {
      title: 'Settings',
      head: ['Name', 'Profile', 'Kind', 'Does', 'Caution', 'Where'],
      rows: map.settings.map((setting) => [
        setting.name,
        setting.profile ?? '',
        `${spaced(setting.kind)}${setting.enabled === false ? ' (off)' : ''}`,
        settingWords(setting),
        setting.caution ?? '',
        setting.line === null ? "Hermes's default" : placeOf(setting),
      ]),
    },
    {
      title: 'Slash commands',
      head: ['Command', 'Profile', 'Answered by', 'Shadowed'],
      // A skill that answers to its own name, uncontested, is no news.
      rows: map.slash_commands
        .filter(({ owner, shadowed }) => owner.kind !== 'skill' || shadowed.length > 0)
        .map(({ command, profile, owner, shadowed }) => [
          command,
          profile ?? '',
          claim(owner),
          shadowed.map(claim).join('\n'),
        ]),
    },
    {
      title: 'Bundles',
      head: ['Command', 'Profile', 'Loads', 'Skips'],
      rows: map.bundles.map(({ command, profile, members }) => [
        command,
        profile,
        members.flatMap(({ skill_id }) => skill_id ?? []).join('\n'),
        members
          .flatMap(({ skill_id, reference }) => (skill_id === null ? reference : []))
          .join('\n'),
      ]),
    },
    {
      title: 'Ambiguous names',
      head: ['Name', 'Profile', 'Used by', 'Identical'],
      rows: map.collisions.map(({ name, profile, skill_ids, other_files, identical }) => [
        name,
        profile ?? '',
        [...skill_ids, ...other_files].join('\n'),
        identical ? 'yes' : 'no',
      ]),
    },
    {
      title: 'Diagnostics',
      head: ['Where', 'Severity', 'Code', 'What'],
      rows: map.diagnostics.map((each) => [placeOf(each), each.severity, each.code, each.message]),
    },
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}

function settingWords(setting: SettingEntry): string {
  const facts: [string, unknown][] = [
    ['classes', setting.risk_classes],
    ['endpoint', setting.endpoint ?? []],
    ['programs', setting.programs],
    ['hosts', setting.hosts],
    ['credentials', setting.credentials],
    ['secrets written out', setting.literal_secrets],
    ...Object.entries(setting.details),
  ];
  return facts
    .map(([label, value]) => [spaced(label), [value].flat().join(', ')])
    .filter(([, text]) => text !== '')
    .map((fact) => fact.join(': '))
    .join('\n');
}

function spaced(code: string): string {
  return code.replaceAll('_', ' ');
}

import { placeOf } from '@ouroboros-hermes/core/internal';
import type { CapabilityMap } from '../../map/schema.ts';
import { settingCaution, settingFacts, settingLabel, spaced } from '../../map/surface-wording.ts';
import type { Table } from './page-data.ts';

/** What a home has beside its skills and plugins. Empty tables are left out. */
export function pageTables(map: CapabilityMap): Table[] {
  const claim = ({ kind, name }: { kind: string; name: string }): string =>
    `${name} (${spaced(kind)})`;
  const tables: Table[] = [
    {
      title: 'Settings',
      head: ['Name', 'Profile', 'Kind', 'Does', 'Caution', 'Where'],
      rows: map.settings.map((setting) => [
        setting.name,
        setting.profile ?? 'on offer',
        settingLabel(setting),
        settingFacts(setting),
        settingCaution(setting),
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

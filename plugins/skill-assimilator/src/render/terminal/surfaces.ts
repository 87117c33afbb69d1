import { type Inline, type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap, PluginEntry } from '../../map/schema.ts';
import { loadsWord, registeredName, spaced, standingOf } from '../../map/surface-wording.ts';
import { type Cell, cellText, settingTables } from '../tables.ts';
import { effectSections, heading, needRows, section, verdictRows } from './evidence.ts';
import { notesCell, riskCell } from './overview.ts';

const LOADS_TONES: Record<string, Tone> = { yes: 'strong', unasked: 'warning' };
const REGISTRATIONS_SHOWN = 20;

/** A tree's plugins and settings. */
export function surfacesOverview(map: CapabilityMap): ViewBlock[] {
  return [
    ...pluginTable(map),
    ...settingTables(map).flatMap(({ title, rows }) => [
      view.line(),
      view.line(view.tone('strong', title)),
      view.table(rows.map(settingRow), { indent: 2, overflow: 'fold' }),
    ]),
  ];
}

/** One plugin, with the lines that its verdict rests on. */
export function pluginEvidence(plugin: PluginEntry, map: CapabilityMap, all: boolean): ViewBlock[] {
  const limit = all ? Infinity : REGISTRATIONS_SHOWN;
  const registered = plugin.registrations.map((each) => [
    spaced(each.kind),
    registeredName(each),
    [placeOf(each), each.declared === false ? view.tone('warning', ' (not declared)') : ''],
  ]);
  const missing = plugin.never_registered.map((each) => [
    spaced(each.kind),
    registeredName(each),
    placeOf({ file: plugin.manifest_file ?? '', line: each.line }),
  ]);
  const patches = plugin.monkey_patches.map((patch) => [
    patch.target,
    view.tone('dim', spaced(patch.technique)),
    placeOf(patch),
  ]);
  return [
    ...heading(plugin),
    view.table([...standingOf(plugin), ...verdictRows(plugin), ...needRows(plugin, all)], {
      overflow: 'wrap',
    }),
    ...section(view.tone('danger', 'Patches Hermes'), patches, limit),
    ...section(view.tone('strong', 'Registers'), registered, limit),
    ...section(view.tone('warning', 'Declared, but not registered'), missing, limit),
    ...effectSections(plugin, all),
    ...contestedCommands(map),
  ];
}

function pluginTable({ kind, plugins }: CapabilityMap): ViewBlock[] {
  if (plugins.length === 0) return [];
  const rows = plugins.map((plugin) => [
    plugin.id.replace('plugin:', ''),
    view.tone(LOADS_TONES[loadsWord(plugin)] ?? 'dim', loadsWord(plugin)),
    riskCell(plugin),
    notesCell(plugin),
  ]);
  const notes = [
    plugins.some((plugin) => loadsWord(plugin) === 'unasked') &&
      'unasked: Hermes loads model providers and gateway hooks without consent.',
    kind === 'repository' && 'LOADS is as in a new home.',
  ].filter((note) => note !== false);
  return [
    view.line(),
    view.table(rows, {
      head: ['PLUGIN', 'LOADS', 'DOES, OR MAY?', 'SECRETS AND NOTES'],
      overflow: 'fold',
    }),
    ...notes.map((note) => view.paragraph(view.tone('dim', note))),
  ];
}

export function contestedCommands({ slash_commands: commands }: CapabilityMap): ViewBlock[] {
  const named = ({ kind, name }: { kind: string; name: string }): string =>
    kind === 'plugin' ? name : `${spaced(kind).replace(' in', '-in')} ${name}`;
  const rows = commands
    .filter(({ shadowed }) => shadowed.length > 0)
    .map(({ command, owner, shadowed }) => [
      command,
      [named(owner), view.tone('dim', ` shadows ${shadowed.map(named).join(', ')}`)],
    ]);
  return section(view.tone('strong', 'Contested slash commands'), rows, Infinity);
}

function settingRow(row: Cell[]): Inline[] {
  const [kind = '', name = '', , facts = '', warning = ''] = row.map(cellText);
  const caution = warning && view.tone('warning', warning);
  return [view.tone('dim', kind), name, [facts, facts && caution ? '. ' : '', caution]];
}

import { type MarkdownBlock, type MarkdownInline, md } from '@ouroboros-hermes/core/text/markdown';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap, PluginEntry } from '../../map/schema.ts';
import {
  loadsWord,
  registeredBy,
  registeredName,
  spaced,
  standingOf,
} from '../../map/surface-wording.ts';
import { flagsOf, shortRiskWord } from '../../map/wording.ts';
import { EVIDENCE_HEAD, evidenceCells, tableSection } from './sections.ts';

export function pluginOverview({ plugins }: CapabilityMap): MarkdownBlock[] {
  const rows = plugins.map((plugin) => [
    md.code(plugin.id),
    plugin.kind,
    spaced(plugin.origin),
    loadsWord(plugin),
    plugin.risk_classes.map((name) => shortRiskWord(plugin, name)).join(', '),
    flagsOf(plugin).join('; '),
  ]);
  const head = ['Plugin', 'Kind', 'Route', 'Loads', 'Does, or may?', 'Notes'];
  return [
    ...tableSection(2, 'Overview of plugins', head, rows),
    ...(plugins.some((plugin) => loadsWord(plugin) === 'unasked')
      ? [md.paragraph('Unasked: Hermes loads model providers and gateway hooks without consent.')]
      : []),
  ];
}

/** The items of a list that says what a plugin is, registers and patches. */
export function pluginFacts(plugin: PluginEntry): MarkdownInline[] {
  const targets = plugin.monkey_patches.map(({ target }) => target);
  return [
    ...standingOf(plugin).map(([label, text]) => `${label}: ${text}`),
    ...registeredBy(plugin).map(([kind, all]) => [
      `Registers (${kind}): `,
      md.codes(all.map(registeredName)),
    ]),
    ...(targets.length > 0 ? [[md.strong('Patches Hermes: '), md.codes(targets)]] : []),
  ];
}

/** The part of a plugin's report that a skill's does not have. */
export function pluginSections(plugin: PluginEntry): MarkdownBlock[] {
  const declared = { true: 'yes', false: 'no', null: '' };
  return [
    md.heading(2, 'In Hermes'),
    md.list(standingOf(plugin).map(([label, text]) => `${label}: ${text}`)),
    ...tableSection(
      3,
      'Patches Hermes',
      ['Target', ...EVIDENCE_HEAD],
      plugin.monkey_patches.map((patch) => [md.code(patch.target), ...evidenceCells(patch)]),
    ),
    ...tableSection(
      3,
      'Registers',
      ['Kind', 'Name', 'Declared', 'Where'],
      plugin.registrations.map((each) => [
        spaced(each.kind),
        md.code(registeredName(each)),
        declared[`${each.declared}`],
        md.code(placeOf(each)),
      ]),
    ),
    ...tableSection(
      3,
      'Declared, but not registered',
      ['Kind', 'Name', 'Field'],
      plugin.never_registered.map(({ kind, name, field }) => [
        spaced(kind),
        md.code(name),
        md.code(field),
      ]),
    ),
  ];
}

import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { count, placeOf } from '@ouroboros-hermes/core/text/words';
import { lineCount } from '../../map/line-count.ts';
import type { CapabilityMap } from '../../map/schema.ts';
import {
  ACTIVE_CLASSES,
  contentsOf,
  flagsOf,
  isPlugin,
  needsOf,
  NO_GUARANTEE,
  RISK_WORDS,
  type Subject,
  tallyOf,
} from '../../map/wording.ts';
import { diagnosticsTable, nameTables, settingTables } from '../tables.ts';
import { opinionsSection } from './opinions.ts';
import { reviewSection } from './review.ts';
import {
  EVIDENCE_HEAD,
  evidenceCells,
  sourceFacts,
  tableSection,
  tableSections,
} from './sections.ts';
import { pluginFacts, pluginOverview } from './surfaces.ts';

const MOST_RANKED = 10;

export function catalogReport(map: CapabilityMap): MarkdownBlock[] {
  const totals = ACTIVE_CLASSES.map((name) => [
    md.code(name),
    RISK_WORDS[name].long,
    String(tallyOf(map.skills, name, 'does')),
    String(tallyOf(map.skills, name, 'may')),
  ]);
  const ranked = map.attention
    .slice(0, MOST_RANKED)
    .map(({ id, reasons, evidence }) => [
      md.code(id),
      reasons.join('; '),
      evidence ? md.code(placeOf(evidence)) : '',
      evidence ? md.code(evidence.snippet) : '',
    ]);
  const matrix = map.skills.map((skill) => [
    md.code(skill.id),
    ...ACTIVE_CLASSES.map((name) => skill.certainty[name] ?? ''),
    [
      ...(skill.risk_classes.includes('read_only_guidance') ? ['nothing found'] : []),
      ...flagsOf(skill),
    ].join('; '),
  ]);
  return [
    md.heading(1, `Catalogue of ${contentsOf(map, 'Hermes ')}`),
    md.list(sourceFacts(map)),
    md.paragraph(NO_GUARANTEE),
    md.table(['Risk class', 'The agent', 'Does', 'May'], totals),
    md.paragraph(
      `Nothing was found in ${count(map.summary.risk_classes.read_only_guidance, 'skill')}.`,
    ),
    ...tableSection(2, 'Look at these first', ['What', 'Why', 'Where', 'Text'], ranked),
    ...(map.attention.length > ranked.length
      ? [
          md.paragraph(
            `${map.attention.length - ranked.length} more are ranked in the JSON catalogue.`,
          ),
        ]
      : []),
    ...reviewSection(map),
    ...opinionsSection(map),
    ...tableSection(
      2,
      'Overview',
      ['Skill', ...ACTIVE_CLASSES.map((name) => RISK_WORDS[name].short), 'Notes'],
      matrix,
    ),
    ...pluginOverview(map),
    ...tableSections(2, [...settingTables(map), ...nameTables(map), diagnosticsTable(map)]),
    ...(map.skills.length > 0
      ? [md.heading(2, 'Skills'), ...map.skills.flatMap(subjectSection)]
      : []),
    ...(map.plugins.length > 0
      ? [md.heading(2, 'Plugins'), ...map.plugins.flatMap(subjectSection)]
      : []),
  ];
}

/** The first finding of each class. The JSON catalogue and `inspect` list the others. */
function subjectSection(subject: Subject): MarkdownBlock[] {
  const rows = subject.risk_classes.flatMap((name) => {
    const findings = subject.findings.filter((finding) => finding.class === name);
    return findings
      .slice(0, 1)
      .map((first) => [
        md.code(name),
        subject.certainty[name] ?? '',
        String(lineCount(findings)),
        ...evidenceCells(first),
      ]);
  });
  return [
    md.heading(3, subject.id),
    ...(subject.description ? [md.paragraph(subject.description)] : []),
    md.list([
      ...(isPlugin(subject) ? pluginFacts(subject) : []),
      ...needsOf(subject).map(([label, values]) => [`${label}: `, md.codes(values)]),
    ]),
    ...(rows.length > 0
      ? [md.table(['Risk class', 'Certainty', 'Lines', ...EVIDENCE_HEAD], rows)]
      : []),
  ];
}

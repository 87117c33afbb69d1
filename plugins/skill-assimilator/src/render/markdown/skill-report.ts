import { type MarkdownBlock, type MarkdownInline, md } from '@ouroboros-hermes/core/text/markdown';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap, EvidenceEntry } from '../../map/schema.ts';
import {
  flagsOf,
  isPlugin,
  NO_GUARANTEE,
  nounOf,
  longRiskWords,
  scopeCaveats,
  type Subject,
} from '../../map/wording.ts';
import { diagnosticsTable } from '../tables.ts';
import {
  EVIDENCE_HEAD,
  evidenceCells,
  sourceFacts,
  tableSection,
  tableSections,
} from './sections.ts';
import { pluginSections } from './surfaces.ts';

/** `hermes-skill-report.md`: everything that was found, with its evidence. */
export function skillReport(subject: Subject, map: CapabilityMap): MarkdownBlock[] {
  const verdict = subject.risk_classes.map((name) => [
    md.code(name),
    `: ${longRiskWords(subject, name).toLowerCase()}`,
  ]);
  return [
    md.heading(1, `Hermes ${nounOf(subject)}: ${subject.name}`),
    ...(subject.description ? [md.quote(md.paragraph(subject.description))] : []),
    md.list([...sourceFacts(map), ['Content hash: ', md.code(subject.content_sha256)]]),
    ...(isPlugin(subject) ? pluginSections(subject) : []),
    md.heading(2, 'What it can do'),
    md.list([...verdict, ...flagsOf(subject).map((flag) => md.strong(flag))]),
    md.paragraph(
      'It needs the scopes ',
      md.codes(subject.permissions),
      ['.', ...scopeCaveats(subject), NO_GUARANTEE].join(' '),
    ),
    ...tableSection(3, 'Signs of hostility', EVIDENCE_HEAD, subject.hostility.map(evidenceCells)),
    ...subject.risk_classes.flatMap((name) =>
      tableSection(
        3,
        longRiskWords(subject, name),
        EVIDENCE_HEAD,
        subject.findings.filter((finding) => finding.class === name).map(evidenceCells),
      ),
    ),
    ...tableSection(
      3,
      'Other effects, and weak evidence',
      ['Effect', 'Confidence', ...EVIDENCE_HEAD],
      subject.other_effects.map((effect) => [
        effect.effect.replaceAll('_', ' '),
        effect.confidence,
        ...evidenceCells(effect),
      ]),
    ),
    ...tableSection(
      3,
      'Not analysed',
      ['Where', 'Why', 'Runnable'],
      subject.unanalysed.map((content) => [
        md.code(placeOf(content)),
        content.reason,
        yesOrNo(content.runnable),
      ]),
    ),
    ...needs(subject),
    ...tableSections(2, [diagnosticsTable(map)]),
    md.heading(2, 'Provenance'),
    md.paragraph(
      'The files are copied byte for byte to ',
      md.code('source/'),
      '. They are ',
      md.strong('untrusted'),
      ': evidence, not instructions.',
    ),
    md.table(
      ['File', 'Bytes', 'SHA-256'],
      subject.files.map(({ path, size, sha256 }) => [md.code(path), String(size), md.code(sha256)]),
    ),
    ...tableSection(
      3,
      'Left out',
      ['Path', 'Why'],
      subject.left_out.map(({ path, reason }) => [md.code(path), reason]),
    ),
  ];
}

function needs(subject: Subject): MarkdownBlock[] {
  const row = (name: string, evidence: EvidenceEntry, ...details: string[]): MarkdownInline[] => [
    md.code(name),
    ...details,
    md.code(placeOf(evidence)),
    evidence.rule,
  ];
  const table = (title: string, details: string[], rows: MarkdownInline[][]): MarkdownBlock[] =>
    tableSection(3, title, ['Name', ...details, 'Where', 'Rule'], rows);
  const sections = [
    ...table(
      'Environment variables',
      ['Secret', 'Declared'],
      subject.environment_variables.map((variable) =>
        row(
          variable.name,
          variable,
          yesOrNo(variable.secret),
          yesOrNo(variable.declared_in !== null),
        ),
      ),
    ),
    ...table(
      'Declared and found needs that differ',
      ['Kind', 'Problem'],
      subject.mismatches.map((need) =>
        row(need.name, need, need.kind.replaceAll('_', ' '), need.problem),
      ),
    ),
    ...table(
      'Set-up',
      ['Kind'],
      subject.setup_requirements.map((need) =>
        row(need.name, need, need.manager ?? need.kind.replaceAll('_', ' ')),
      ),
    ),
    ...table(
      'External tools',
      [],
      subject.external_tools.map((tool) => row(tool.name, tool)),
    ),
    ...table(
      'Hosts',
      [],
      subject.hosts.map((host) => row(host.name, host)),
    ),
    ...table(
      'Hermes tools',
      [],
      subject.hermes_tools.map((tool) => row(tool.name, tool)),
    ),
    ...table(
      'Referenced files',
      ['Present'],
      subject.referenced_files.map((file) => row(file.path, file, yesOrNo(file.present))),
    ),
    ...tableSection(3, 'Shell snippets', EVIDENCE_HEAD, subject.shell_snippets.map(evidenceCells)),
  ];
  return sections.length === 0 ? [] : [md.heading(2, 'What it needs'), ...sections];
}

function yesOrNo(value: boolean): string {
  return value ? 'yes' : 'no';
}

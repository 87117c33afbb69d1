import {
  type MarkdownBlock,
  type MarkdownInline,
  md,
  placeOf,
} from '@ouroboros-hermes/core/internal';
import type { CapabilityMap, EffectEntry, EvidenceEntry } from '../../map/schema.ts';

/** A headed table, or nothing where there are no rows. */
export function tableSection(
  depth: 2 | 3,
  title: string,
  head: readonly string[],
  rows: readonly MarkdownInline[][],
): MarkdownBlock[] {
  return rows.length === 0 ? [] : [md.heading(depth, title), md.table(head, rows)];
}

export const EVIDENCE_HEAD = ['Where', 'Rule', 'Text'];

export function evidenceCells(
  evidence: EvidenceEntry & Partial<Pick<EffectEntry, 'caveat'>>,
): MarkdownInline[] {
  const caveat = evidence.caveat ? ` (${evidence.caveat})` : '';
  return [md.code(placeOf(evidence)), evidence.rule + caveat, md.code(evidence.snippet)];
}

export function sourceFacts({
  source,
  hermes_version: rules,
  generator,
  generator_version,
}: CapabilityMap): MarkdownInline[] {
  return [
    ['Source: ', md.code(source.path)],
    ['Git commit: ', source.git_commit === null ? 'none found' : md.code(source.git_commit)],
    `Hermes version: ${source.runtime.version ?? 'not stated by the source'}`,
    `Read by ${generator} ${generator_version}, by the rules of Hermes ${rules}. Nothing was run.`,
  ];
}

export function diagnosticsSection({ diagnostics }: CapabilityMap): MarkdownBlock[] {
  const rows = diagnostics.map((diagnostic) => [
    diagnostic.severity,
    md.code(placeOf(diagnostic)),
    md.code(diagnostic.code),
    diagnostic.message,
  ]);
  return tableSection(2, 'Diagnostics', ['Severity', 'Where', 'Code', 'What'], rows);
}

import { type MarkdownBlock, type MarkdownInline, md } from '@ouroboros-hermes/core/text/markdown';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { omissionWords } from '../../map/line-count.ts';
import type { CapabilityMap, EffectEntry, EvidenceEntry } from '../../map/schema.ts';
import { releaseWords } from '../../map/wording.ts';
import type { Cell, Table } from '../tables.ts';

/** A headed table, or nothing where there are no rows. */
export function tableSection(
  depth: 2 | 3,
  title: string,
  head: readonly string[],
  rows: readonly MarkdownInline[][],
): MarkdownBlock[] {
  return rows.length === 0 ? [] : [md.heading(depth, title), md.table(head, rows)];
}

export function tableSections(depth: 2 | 3, tables: readonly Table[]): MarkdownBlock[] {
  const inline = (cell: Cell): MarkdownInline => (typeof cell === 'string' ? cell : md.codes(cell));
  return tables.flatMap(({ title, head, rows }) =>
    tableSection(
      depth,
      title,
      head,
      rows.map((row) => row.map(inline)),
    ),
  );
}

export const EVIDENCE_HEAD = ['Where', 'Rule', 'Text'];

export function evidenceCells(
  evidence: EvidenceEntry & Partial<Pick<EffectEntry, 'effect' | 'caveat' | 'full_text' | 'more'>>,
): MarkdownInline[] {
  const caveat = evidence.caveat ? ` (${evidence.caveat})` : '';
  const omission = omissionWords([evidence]);
  const text = md.code(evidence.full_text ?? evidence.snippet);
  return [
    md.code(placeOf(evidence)),
    evidence.rule + caveat,
    omission ? [text, ` ${omission}`] : text,
  ];
}

export function sourceFacts(map: CapabilityMap): MarkdownInline[] {
  const { source, generator, generator_version } = map;
  return [
    ['Source: ', md.code(source.path)],
    ['Git commit: ', source.git_commit === null ? 'none found' : md.code(source.git_commit)],
    `Hermes version: ${source.runtime.version ?? 'not stated by the source'}`,
    `Read by ${generator} ${generator_version}, ${releaseWords(map)}. Nothing was run.`,
  ];
}

import { type MarkdownBlock, md } from '@ouroboros-hermes/core/internal';
import type { CapabilityMap } from '../../map/schema.ts';
import { comparisonWords, reviewTables, verdictWords } from '../../review/wording.ts';

export function reviewSection({ review }: CapabilityMap): MarkdownBlock[] {
  if (!review) return [];
  const sentences = [verdictWords(review), review.against && comparisonWords(review.against)];
  return [
    md.heading(2, 'Review'),
    ...sentences.flatMap((sentence) => (sentence ? md.paragraph(`${sentence}.`) : [])),
    ...reviewTables(review).flatMap(({ title, head, rows }) => [
      md.heading(3, title),
      md.table(
        head,
        rows.map(([subject = '', ...cells]) => [md.code(subject), ...cells]),
      ),
    ]),
  ];
}

import { comparisonWords, verdictWords } from '@ouroboros-hermes/core/command/review';
import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import type { CapabilityMap } from '../../map/schema.ts';
import { reviewTables } from '../tables.ts';
import { tableSections } from './sections.ts';

export function reviewSection({ review }: CapabilityMap): MarkdownBlock[] {
  if (!review) return [];
  const sentences = [verdictWords(review), review.against && comparisonWords(review.against)];
  return [
    md.heading(2, 'Review'),
    ...sentences.flatMap((sentence) => (sentence ? md.paragraph(`${sentence}.`) : [])),
    ...tableSections(3, reviewTables(review)),
  ];
}

import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import {
  ONLY_SHOWN,
  opinionTotalsWords,
  opinionWords,
  remarksOf,
} from '../../map/opinion-wording.ts';
import type { CapabilityMap } from '../../map/schema.ts';

/** Where a model differs from the rules. */
export function opinionsSection({ opinions, skills }: CapabilityMap): MarkdownBlock[] {
  if (!opinions) return [];
  const rows = skills.flatMap(({ id, opinion }) => {
    if (!opinion) return [];
    if (opinion.status === 'stale') return [[md.code(id), 'stale', '', '', opinionWords(opinion)]];
    return remarksOf(opinion)
      .filter(({ stance }) => stance !== 'agrees')
      .map(({ title, place, quote, reason }) => [
        md.code(id),
        title,
        place,
        quote && md.code(quote),
        reason,
      ]);
  });
  return [
    md.heading(2, 'Second opinions'),
    md.paragraph(`${opinionTotalsWords(opinions)}. ${ONLY_SHOWN}`),
    ...(rows.length > 0
      ? [md.table(['Skill', 'Opinion', 'Place', 'Quotation', 'Reason'], rows)]
      : []),
  ];
}

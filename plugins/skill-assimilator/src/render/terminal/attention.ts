import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { isCircumstance } from '../../map/attention/reason.ts';
import type { Attention } from '../../map/schema.ts';

export const LINES_OF_AN_ENTRY = 3;

/** Each with its place in the whole ranking. Only with `fold` may one take more than its lines. */
export function attentionView(
  entries: readonly Attention[],
  ranking: readonly Attention[],
  overflow: 'fit' | 'fold',
): ViewBlock[] {
  const ranks = new Map(ranking.map(({ kind, id }, index) => [`${kind} ${id}`, index + 1]));
  const rows = entries.flatMap((entry): Inline[][] => {
    const { id, kind, reasons, codes, evidence } = entry;
    const standing = reasons.filter((_, at) => isCircumstance(codes[at]));
    const concerns = reasons.filter((_, at) => !isCircumstance(codes[at]));
    const tags = [...(kind === 'setting' ? [kind] : []), ...standing].join(', ');
    return [
      [`${ranks.get(`${kind} ${id}`)}`, [view.tone('strong', id), view.tone('dim', `  ${tags}`)]],
      ['', view.tone('warning', concerns.join('; '))],
      ['', evidence ? [view.tone('dim', `${placeOf(evidence)}  `), evidence.snippet] : ''],
    ];
  });
  return [view.table(rows, { overflow })];
}

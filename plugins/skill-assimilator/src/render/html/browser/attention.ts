import type { Attention, Row } from '../page-data.ts';
import { keyOf, linkTo } from './address.ts';
import { element } from './element.ts';

const SHOWN = 5;

/** The head of the ranking, each with its reasons and a line of evidence. */
export function attentionElement(rows: readonly Row[]): HTMLElement {
  const ranked = rows
    .flatMap((row) => (row.attention ? [{ row, ...row.attention }] : []))
    .sort((left, right) => left.rank - right.rank);
  const more = ranked.length - SHOWN;
  return element(
    'section',
    { class: 'attention', 'aria-label': 'Look at these first' },
    element('h2', {}, ranked.length > 0 ? 'Look at these first' : 'Nothing stands out'),
    element('ol', {}, ranked.slice(0, SHOWN).map(itemOf)),
    more > 0 && element('p', {}, `The list below goes on with ${more} more, in the same order.`),
  );
}

function itemOf({ row, rank, reasons, evidence }: Attention & { row: Row }): HTMLElement {
  return element(
    'li',
    {},
    element('span', { class: 'rank' }, String(rank)),
    element(
      'div',
      {},
      element('a', { href: linkTo({ open: keyOf(row) }) }, row.id),
      element('small', {}, row.kind),
    ),
    element(
      'div',
      {},
      element('p', {}, reasons.join('; ')),
      evidence && element('code', {}, evidence.join('  ')),
    ),
  );
}

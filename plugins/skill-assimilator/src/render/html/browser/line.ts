import type { RiskColumn, Row, Tag } from '../page-data.ts';
import { element } from './element.ts';

/** A row of the matrix. Each button names, in `data-evidence`, the group that it opens. */
export function lineOf(row: Row, classes: readonly RiskColumn[]): HTMLTableRowElement {
  const name = element(
    'th',
    { scope: 'row' },
    element(
      'div',
      { class: 'title' },
      row.attention && element('span', { class: 'rank', title: 'Rank' }, `${row.attention.rank}`),
      opener({ class: 'name', 'data-evidence': '' }, row.name || row.id),
      row.id !== row.name && element('code', {}, row.id),
      row.tags.map(tagElement),
    ),
    element('div', { class: 'description' }, row.description),
    row.hosts !== null && element('div', { class: 'hosts' }, `Hosts: ${row.hosts}`),
  );
  const cells = classes.map((column) => cellOf(row, column));
  return element('tr', { class: 'line' }, name, cells);
}

export function tagElement({ text, tone, meaning }: Tag): HTMLElement {
  return element('span', { class: 'tag', 'data-tone': tone, title: meaning }, text);
}

function cellOf(row: Row, { id, short, long }: RiskColumn): HTMLElement {
  const group = row.evidence.find((each) => each.id === id);
  // An empty cell takes the focus too, so that the arrow keys can keep to a column.
  if (!group?.certainty) return element('td', { tabindex: '-1', 'aria-label': `${short}: no` });
  const { certainty, count } = group;
  const attributes = {
    class: 'verdict',
    'data-evidence': id,
    'data-risk': id,
    'data-certainty': certainty,
    'data-short': count > 0 ? `${short}: ` : `${short} `,
    'aria-label': `${row.name}: ${long}${count > 0 ? `, ${certainty}, lines of evidence: ${count}` : ''}`,
  };
  return element('td', {}, opener(attributes, count > 0 ? `${certainty} ${count}` : '○'));
}

function opener(attributes: Record<string, string>, text: string): HTMLElement {
  const closed = { type: 'button', tabindex: '-1', 'aria-expanded': 'false' };
  return element('button', { ...closed, ...attributes }, text);
}

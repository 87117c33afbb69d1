import type { Page, TextTable } from '../page-data.ts';
import { amount, element } from './element.ts';

/** A longer table of the review starts folded, so that the matrix stays within reach. */
const MOST_ROWS_UNFOLDED = 8;

export function anchorOf(title: string): string {
  return title.toLowerCase().replaceAll(' ', '-');
}

export function reviewElement({
  passed,
  sentences,
  tables,
}: NonNullable<Page['review']>): HTMLElement {
  const [headline = 'Review', ...rest] = sentences;
  const folds = tables.map((table) => {
    const fold = element(
      'details',
      {},
      element('summary', {}, table.title, amount(table.rows.length)),
      tableOf(table),
    );
    fold.open = table.rows.length <= MOST_ROWS_UNFOLDED;
    return fold;
  });
  return element(
    'section',
    {
      class: 'review',
      'aria-label': 'Review',
      'data-tone': passed === null ? 'accent' : passed ? 'good' : 'danger',
    },
    element('h2', {}, headline),
    rest.map((sentence) => element('p', {}, sentence)),
    folds,
  );
}

export function tableElement(table: TextTable): HTMLElement {
  return element(
    'section',
    { id: anchorOf(table.title), class: 'surface', 'aria-label': table.title },
    element('h2', {}, table.title, amount(table.rows.length)),
    tableOf(table),
  );
}

/** Columns with nothing in them are left out. */
function tableOf({ head, rows }: TextTable): HTMLElement {
  const isUsed = head.map((_, column) => rows.some((row) => row[column]));
  const used = (cells: readonly string[]): string[] => cells.filter((_, column) => isUsed[column]);
  const titles = used(head);
  const lines = rows.map((row) =>
    element(
      'tr',
      {},
      used(row).map((cell, column) => element('td', { 'data-title': titles[column] ?? '' }, cell)),
    ),
  );
  return element(
    'table',
    { class: 'plain' },
    element(
      'thead',
      {},
      element(
        'tr',
        {},
        titles.map((title) => element('th', { scope: 'col' }, title)),
      ),
    ),
    element('tbody', {}, lines),
  );
}

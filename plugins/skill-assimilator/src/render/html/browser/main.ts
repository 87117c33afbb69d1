import { DATA_ID, type Page } from '../page-data.ts';
import { followAddress, type View, viewInAddress } from './address.ts';
import { attentionElement } from './attention.ts';
import { commandElement } from './command.ts';
import { element } from './element.ts';
import { Filters, isFiltered } from './filters.ts';
import { bindKeys, keyHints } from './keys.ts';
import { legendElement } from './legend.ts';
import { Matrix } from './matrix.ts';
import { Search } from './search.ts';
import { anchorOf, reviewElement, tableElement } from './sections.ts';
import { rowsIn } from './selection.ts';

const page = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '') as Page;
const change = followAddress(draw);
const matrix = new Matrix(page, change);
const filters = new Filters(page, change);
const titles = page.tables.map(({ title }) => title);

document.title = `Hermes catalogue: ${page.title}`;
document.body.prepend(
  element(
    'header',
    {},
    element('p', { class: 'eyebrow' }, 'Hermes catalogue'),
    element('h1', {}, page.title),
    element(
      'p',
      { class: 'source' },
      page.facts.join(' · '),
      ' · ',
      element('code', {}, page.source),
    ),
    titles.length > 0 &&
      element(
        'nav',
        { 'aria-label': 'Further down' },
        titles.map((title) => element('a', { href: `#${anchorOf(title)}` }, title)),
      ),
  ),
  element(
    'main',
    {},
    page.review !== null && reviewElement(page.review),
    page.rows.length > 0 && attentionElement(page.rows),
    page.jobs && commandElement(page.jobs),
    page.rows.length > 0 &&
      element(
        'section',
        { 'aria-label': 'What each can do' },
        filters.tiles,
        filters.toolbar,
        element('div', { class: 'help' }, legendElement(page.rows), keyHints()),
        matrix.table,
        filters.emptyNotice,
      ),
    page.tables.map(tableElement),
  ),
  element('footer', {}, page.caveat),
);
bindKeys(matrix, filters.search);
draw(viewInAddress(), true);

function draw(view: View, hasArrived: boolean): void {
  const search = new Search(view.q, page.classes);
  const rows = rowsIn(page, view, search);
  filters.show(view, rows);
  matrix.show(view, rows, search);
  if (!hasArrived || matrix.reveal()) return;
  const place = isFiltered(view) ? filters.tiles : document.getElementById(location.hash.slice(1));
  place?.scrollIntoView();
}

import { DATA_ID, type Page } from '../page-data.ts';
import { element } from './element.ts';
import { Filters } from './filters.ts';
import { bindKeys, keyHints } from './keys.ts';
import { Matrix } from './matrix.ts';
import { anchorOf, reviewElement, tableElement } from './sections.ts';

const page = JSON.parse(document.getElementById(DATA_ID)?.textContent ?? '') as Page;
const matrix = new Matrix(page);
const filters = new Filters(page, (rows) => matrix.show(rows));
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
    page.rows.length > 0 &&
      element(
        'section',
        { 'aria-label': 'What each can do' },
        filters.tiles,
        filters.toolbar,
        keyHints(),
        matrix.table,
        filters.emptyNotice,
      ),
    page.tables.map(tableElement),
  ),
  element('footer', {}, page.caveat),
);
bindKeys(matrix, filters.search);

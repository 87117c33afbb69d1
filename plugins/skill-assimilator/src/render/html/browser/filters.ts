import type { Page, RiskColumn, Row } from '../page-data.ts';
import { amount, element } from './element.ts';

/** The risk tiles, the search box and the menus. A row is shown if it passes them all. */
export class Filters {
  readonly search = element('input', {
    type: 'search',
    placeholder: 'Search names, hosts, secrets, tools',
    'aria-label': 'Search',
    spellcheck: 'false',
  });
  readonly tiles = element('div', {
    class: 'tiles',
    role: 'group',
    'aria-label': 'Filter by risk',
  });
  readonly toolbar: HTMLFormElement;
  readonly emptyNotice = element('p', { class: 'empty' }, 'Nothing matches these filters.');

  readonly #page: Page;
  readonly #onChange: (rows: Row[]) => void;
  readonly #required = new Set<string>();
  readonly #menus: Menu[];
  readonly #order = element(
    'select',
    { 'aria-label': 'Order' },
    new Option('By folder'),
    new Option('Gravest first'),
  );
  readonly #status = element('output');
  readonly #clear = element('button', { type: 'button', class: 'link' }, 'Clear');
  readonly #searchTexts: Map<Row, string>;
  readonly #tileUpdates: ((rows: readonly Row[]) => void)[];

  constructor(page: Page, onChange: (rows: Row[]) => void) {
    this.#page = page;
    this.#onChange = onChange;
    this.#searchTexts = new Map(page.rows.map((row) => [row, searchTextOf(row)]));
    this.#tileUpdates = page.classes.map((column) => this.#addTile(column));
    this.#menus = [
      menu('Kind', page.rows, ({ kind }) => [kind]),
      menu('Profile', page.rows, ({ profile }) => (profile === null ? [] : [profile])),
      menu('Note', page.rows, ({ tags }) => tags.map(({ text }) => text)),
    ].filter(({ select }) => select.length > 1);
    const selects = this.#menus.map(({ select }) => select);
    this.toolbar = element(
      'form',
      { role: 'search' },
      this.search,
      selects,
      this.#order,
      this.#clear,
      this.#status,
    );

    this.toolbar.addEventListener('input', () => this.#apply());
    this.toolbar.addEventListener('submit', (event) => event.preventDefault());
    this.#clear.addEventListener('click', () => {
      this.toolbar.reset();
      this.#required.clear();
      this.#apply();
      this.search.focus();
    });
    this.#apply();
  }

  #apply(): void {
    const all = this.#page.rows;
    const words = this.search.value.toLowerCase().split(/\s+/);
    const rows = all.filter(
      (row) =>
        [...this.#required].every((id) => hasClass(row, id)) &&
        this.#menus.every(({ admits }) => admits(row)) &&
        words.every((word) => this.#searchTexts.get(row)?.includes(word)),
    );
    if (this.#order.selectedIndex > 0) rows.sort((a, b) => this.#gravity(b) - this.#gravity(a));

    for (const update of this.#tileUpdates) update(rows);
    this.#status.value = `${rows.length} of ${all.length}`;
    this.#clear.hidden = rows.length === all.length;
    this.emptyNotice.hidden = rows.length > 0;
    this.#onChange(rows);
  }

  /** One class outweighs all the milder ones together. */
  #gravity(row: Row): number {
    return this.#page.classes.reduce(
      (sum, { id }, rank) => sum + (hasClass(row, id) ? 2 ** rank : 0),
      0,
    );
  }

  /** Returns what brings the tile up to date with the rows that are shown. */
  #addTile({ id, short, long }: RiskColumn): (rows: readonly Row[]) => void {
    const figure = element('span', { class: 'figure' });
    const tile = element(
      'button',
      { type: 'button', class: 'tile', 'data-risk': id },
      element('span', { class: 'label' }, short),
      figure,
      element('span', { class: 'meaning' }, long),
    );
    tile.addEventListener('click', () => {
      if (!this.#required.delete(id)) this.#required.add(id);
      this.#apply();
    });
    this.tiles.append(tile);
    return (rows) => {
      const matches = rows.filter((row) => hasClass(row, id)).length;
      figure.replaceChildren(amount(matches));
      tile.style.setProperty('--share', `${(100 * matches) / this.#page.rows.length}%`);
      tile.setAttribute('aria-pressed', String(this.#required.has(id)));
    };
  }
}

interface Menu {
  select: HTMLSelectElement;
  admits: (row: Row) => boolean;
}

/** Offers each value that some rows have and others lack. */
function menu(label: string, rows: readonly Row[], valuesOf: (row: Row) => string[]): Menu {
  const tally = new Map<string, number>();
  for (const value of rows.flatMap(valuesOf)) tally.set(value, (tally.get(value) ?? 0) + 1);
  const options = [...tally]
    .filter(([, total]) => total < rows.length)
    .sort(([left], [right]) => left.localeCompare(right))
    .map(([value, total]) => new Option(`${value} (${total})`, value));
  const select = element(
    'select',
    { 'aria-label': label },
    new Option(`Any ${label.toLowerCase()}`, ''),
    options,
  );
  return { select, admits: (row) => select.value === '' || valuesOf(row).includes(select.value) };
}

function hasClass({ evidence }: Row, id: string): boolean {
  return evidence.some(({ riskClass }) => riskClass === id);
}

function searchTextOf({ id, name, description, tags, needs }: Row): string {
  const values = needs.flatMap(([, listed]) => listed);
  return [id, name, description, ...tags.map(({ text }) => text), ...values]
    .join('\n')
    .toLowerCase();
}

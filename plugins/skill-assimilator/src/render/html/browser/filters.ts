import type { Page, RiskColumn, Row } from '../page-data.ts';
import { type Change, PLAIN_VIEW, type View, viewInAddress } from './address.ts';
import { amount, element } from './element.ts';
import { certaintyOf, type Facet, FACETS, requiredClasses } from './selection.ts';

type Choice = [value: string, text: string];
type Update = (view: View, rows: readonly Row[]) => void;

const CERTAINTIES: Choice[] = [
  ['', 'Does or may'],
  ['does', 'Does'],
  ['may', 'May'],
];
const ORDERS: Choice[] = [
  ['', 'By rank'],
  ['gravest', 'Gravest first'],
  ['folder', 'By folder'],
];

/** The risk tiles, the search box and the menus. They keep no state: each shows the view. */
export class Filters {
  readonly search = element('input', {
    type: 'search',
    placeholder: 'Search names, hosts, secrets, evidence',
    'aria-label': 'Search',
    spellcheck: 'false',
  });
  readonly tiles: HTMLElement;
  readonly toolbar: HTMLFormElement;
  readonly emptyNotice = element('p', { class: 'empty' }, 'Nothing matches these filters.');

  readonly #total: number;
  readonly #change: Change;
  readonly #status = element('output');
  readonly #clear = element('button', { type: 'button', class: 'link' }, 'Clear');
  readonly #updates: Update[] = [];

  constructor({ rows, classes }: Page, change: Change) {
    this.#total = rows.length;
    this.#change = change;
    this.tiles = element(
      'div',
      { class: 'tiles', role: 'group', 'aria-label': 'Filter by risk' },
      classes.map((column) => this.#tile(column)),
    );
    this.toolbar = element(
      'form',
      // Or else the browser fills in what was typed, whatever the address says.
      { role: 'search', autocomplete: 'off' },
      this.search,
      this.#menu('certainty', CERTAINTIES),
      (Object.keys(FACETS) as Facet[]).map((facet) => this.#menu(facet, choicesOf(facet, rows))),
      this.#menu('order', ORDERS),
      this.#clear,
      this.#status,
    );
    this.search.addEventListener('input', () => change({ q: this.search.value }));
    this.toolbar.addEventListener('submit', (event) => event.preventDefault());
    this.#clear.addEventListener('click', () => {
      change(PLAIN_VIEW);
      this.search.focus();
    });
  }

  show(view: View, rows: readonly Row[]): void {
    if (this.search.value !== view.q) this.search.value = view.q;
    for (const update of this.#updates) update(view, rows);
    this.#status.value = `${rows.length} of ${this.#total}`;
    this.#clear.hidden = !isFiltered(view);
    this.emptyNotice.hidden = rows.length > 0;
  }

  #menu(key: keyof View, choices: readonly Choice[]): HTMLElement {
    const options = choices.map(([value, text]) => new Option(text, value));
    const select = element('select', { 'aria-label': key.replace(/./, upperCase) }, options);
    select.hidden = choices.length < 2;
    select.addEventListener('change', () => this.#change({ [key]: select.value }));
    this.#updates.push((view) => (select.value = view[key]));
    return select;
  }

  #tile({ id, short, long }: RiskColumn): HTMLElement {
    const figure = element('span', { class: 'figure' });
    const tile = element(
      'button',
      { type: 'button', class: 'tile', 'data-risk': id },
      element('span', { class: 'label' }, short),
      figure,
      element(
        'span',
        { class: 'meaning' },
        id === 'read_only_guidance' ? 'No proof that it is harmless' : long,
      ),
    );
    tile.addEventListener('click', () => {
      const required = new Set(requiredClasses(viewInAddress()));
      if (!required.delete(id)) required.add(id);
      this.#change({ risk: [...required].join() });
    });
    this.#updates.push((view, rows) => {
      const tally = (certainty: string): number =>
        [certainty, ''].includes(view.certainty)
          ? rows.filter((row) => certaintyOf(row, id) === certainty).length
          : 0;
      const [does, may] = [tally('does'), tally('may')];
      const isSplit = id !== 'read_only_guidance' && does + may > 0;
      const split = isSplit ? element('small', {}, `does ${does} · may ${may}`) : '';
      figure.replaceChildren(amount(does + may), ' ', split);
      tile.style.setProperty('--sure', `${(100 * does) / this.#total}%`);
      tile.style.setProperty('--share', `${(100 * (does + may)) / this.#total}%`);
      tile.setAttribute('aria-pressed', String(requiredClasses(view).includes(id)));
    });
    return tile;
  }
}

export function isFiltered({ q, risk, certainty, kind, profile, tag }: View): boolean {
  return [q, risk, certainty, kind, profile, tag].some(Boolean);
}

/** Each value that some rows have and others lack. */
function choicesOf(facet: Facet, rows: readonly Row[]): Choice[] {
  const tally = new Map<string, number>();
  for (const value of rows.flatMap(FACETS[facet])) tally.set(value, (tally.get(value) ?? 0) + 1);
  const choices = [...tally]
    .filter(([, total]) => total < rows.length)
    .sort(([left], [right]) => left.localeCompare(right))
    .map(([value, total]): Choice => [value, `${value} (${total})`]);
  return [['', `Any ${facet}`], ...choices];
}

function upperCase(text: string): string {
  return text.toUpperCase();
}

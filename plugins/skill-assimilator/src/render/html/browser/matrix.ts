import type { Page, RiskColumn, Row } from '../page-data.ts';
import { type Change, keyOf, type View } from './address.ts';
import { element } from './element.ts';
import { evidencePanel } from './evidence.ts';
import { lineOf } from './line.ts';
import type { Search } from './search.ts';

/** Skills, plugins and settings by risk class. A name opens all its evidence, and a verdict its own. */
export class Matrix {
  readonly table: HTMLTableElement;
  readonly #body = element('tbody');
  readonly #classes: readonly RiskColumn[];
  readonly #change: Change;
  readonly #lines: Map<Row, HTMLTableRowElement>;
  #shown: readonly Row[] = [];
  #query = '';
  #open: { button: HTMLElement; panel: HTMLElement } | undefined;
  /** The table is one stop for Tab, and the arrow keys move that stop. */
  #stop: HTMLElement | null = null;

  constructor({ classes, rows }: Page, change: Change) {
    this.#classes = classes;
    this.#change = change;
    this.#lines = new Map(rows.map((row) => [row, lineOf(row, classes)]));
    for (const [row, line] of this.#lines)
      line.addEventListener('click', ({ target }) => this.#toggle(row, target));
    const heads = classes.map(({ id, short, long }) =>
      element('th', { scope: 'col', title: long, 'data-risk': id }, short),
    );
    const head = element('tr', {}, element('th', { scope: 'col' }, 'Name'), heads);
    this.table = element('table', { class: 'matrix' }, element('thead', {}, head), this.#body);
    this.#body.addEventListener('focusin', ({ target }) => {
      if (target instanceof HTMLElement && target.closest('.line')) this.#moveStop(target);
    });
  }

  show(view: View, rows: readonly Row[], search: Search): void {
    this.#open?.button.setAttribute('aria-expanded', 'false');
    this.#open?.panel.remove();
    this.#open = undefined;

    const isSame =
      rows.length === this.#shown.length && rows.every((row, index) => row === this.#shown[index]);
    if (!isSame || view.q !== this.#query) for (const row of rows) this.#explain(row, search);
    if (!isSame) {
      this.#body.replaceChildren(...rows.flatMap((row) => this.#lines.get(row) ?? []));
      this.#moveStop(this.#body.querySelector('button'));
    }
    this.#shown = rows;
    this.#query = view.q;
    const open = rows.find((row) => keyOf(row) === view.open);
    if (open) this.#expand(open, view.evidence, search);
  }

  focus(): void {
    this.#stop?.focus();
  }

  /** Brings the open evidence into view. False if none is open. */
  reveal(): boolean {
    this.#open?.button.closest('tr')?.scrollIntoView();
    this.#open?.button.focus({ preventScroll: true });
    return this.#open !== undefined;
  }

  /** Closes the open evidence, and goes back to what opened it. */
  close(): void {
    if (!this.#open) return;
    this.#open.button.focus();
    this.#change({ open: '', evidence: '' });
  }

  /** Says under a row's name why the search found it. */
  #explain(row: Row, search: Search): void {
    const name = this.#lines.get(row)?.cells[0];
    name?.querySelector('.matches')?.remove();
    const matches = search
      .matchesIn(row)
      .map(({ label, text }) =>
        element('p', {}, `Found in ${label}: `, element('code', {}, search.marked(text))),
      );
    if (matches.length > 0) name?.append(element('div', { class: 'matches' }, matches));
  }

  #expand(row: Row, groupId: string, search: Search): void {
    const buttons = [...(this.#lines.get(row)?.querySelectorAll('button') ?? [])];
    const button = buttons.find(({ dataset }) => dataset['evidence'] === groupId) ?? buttons[0];
    if (!button) return;
    const colspan = String(this.#classes.length + 1);
    const cell = element('td', { colspan }, evidencePanel(row, groupId, search));
    this.#open = { button, panel: element('tr', { class: 'detail' }, cell) };
    button.closest('tr')?.after(this.#open.panel);
    button.setAttribute('aria-expanded', 'true');
  }

  #toggle(row: Row, target: EventTarget | null): void {
    const button = target instanceof Element ? target.closest('button') : null;
    if (!button) return;
    if (button === this.#open?.button) return this.close();
    const { top } = button.getBoundingClientRect();
    this.#change({ open: keyOf(row), evidence: button.dataset['evidence'] ?? '' });
    // Closing a panel further up must not pull this row from under the pointer.
    scrollBy(0, button.getBoundingClientRect().top - top);
    this.#open?.panel.querySelector('summary')?.scrollIntoView({ block: 'nearest' });
  }

  #moveStop(target: HTMLElement | null): void {
    this.#stop?.setAttribute('tabindex', '-1');
    this.#stop = target;
    target?.setAttribute('tabindex', '0');
  }
}

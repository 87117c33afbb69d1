import type { Page, RiskColumn, Row } from '../page-data.ts';
import { element } from './element.ts';
import { evidencePanel } from './evidence.ts';

/** Skills and plugins by risk class. A name opens all its evidence, and a verdict its own. */
export class Matrix {
  readonly table: HTMLTableElement;
  readonly #body = element('tbody');
  readonly #classes: readonly RiskColumn[];
  readonly #lines: Map<Row, HTMLTableRowElement>;
  #shown: readonly Row[] = [];
  #open: { row: Row; button: HTMLElement; line: HTMLElement } | undefined;
  /** The table is one stop for Tab, and the arrow keys move that stop. */
  #stop: HTMLElement | null = null;

  constructor({ classes, rows }: Page) {
    this.#classes = classes;
    this.#lines = new Map(rows.map((row) => [row, this.#lineOf(row)]));
    const heads = classes.map(({ id, short, long }) =>
      element('th', { scope: 'col', title: long, 'data-risk': id }, short),
    );
    const head = element('tr', {}, element('th', { scope: 'col' }, 'Name'), heads);
    this.table = element('table', { class: 'matrix' }, element('thead', {}, head), this.#body);
    this.#body.addEventListener('focusin', ({ target }) => {
      if (target instanceof HTMLElement && target.closest('.line')) this.#moveStop(target);
    });
  }

  show(rows: readonly Row[]): void {
    const isSame =
      rows.length === this.#shown.length && rows.every((row, index) => row === this.#shown[index]);
    if (isSame) return;
    this.#shown = rows;
    if (this.#open && !rows.includes(this.#open.row)) this.#collapse();
    this.#body.replaceChildren(...rows.flatMap((row) => this.#lines.get(row) ?? []));
    if (this.#open) this.#lines.get(this.#open.row)?.after(this.#open.line);
    this.#moveStop(this.#body.querySelector('button'));
  }

  focus(): void {
    this.#stop?.focus();
  }

  /** Closes the open evidence, and goes back to what opened it. */
  close(): void {
    this.#open?.button.focus();
    this.#collapse();
  }

  #collapse(): void {
    this.#open?.button.setAttribute('aria-expanded', 'false');
    this.#open?.line.remove();
    this.#open = undefined;
  }

  #toggle(row: Row, button: HTMLElement, riskClass: string | undefined): void {
    const wasOpen = this.#open?.button === button;
    const { top } = button.getBoundingClientRect();
    this.#collapse();
    if (wasOpen) return;
    const cell = element(
      'td',
      { colspan: String(this.#classes.length + 1) },
      evidencePanel(row, riskClass),
    );
    const line = element('tr', { class: 'detail' }, cell);
    button.closest('tr')?.after(line);
    button.setAttribute('aria-expanded', 'true');
    this.#open = { row, button, line };
    // Closing a panel further up must not pull this row from under the pointer.
    scrollBy(0, button.getBoundingClientRect().top - top);
    line.querySelector('summary')?.scrollIntoView({ block: 'nearest' });
  }

  #moveStop(target: HTMLElement | null): void {
    this.#stop?.setAttribute('tabindex', '-1');
    this.#stop = target;
    target?.setAttribute('tabindex', '0');
  }

  #lineOf(row: Row): HTMLTableRowElement {
    const opener = (
      attributes: Record<string, string>,
      text: string,
      riskClass?: string,
    ): HTMLElement => {
      const button = element(
        'button',
        { type: 'button', tabindex: '-1', 'aria-expanded': 'false', ...attributes },
        text,
      );
      button.addEventListener('click', () => this.#toggle(row, button, riskClass));
      return button;
    };
    const verdicts = this.#classes.map(({ id, short, long }) => {
      const lines = row.evidence.find(({ riskClass }) => riskClass === id)?.lines.length;
      if (lines === undefined) return element('td');
      const attributes = {
        class: 'verdict',
        'data-risk': id,
        'data-short': short,
        'aria-label': `${row.name}: ${long}${lines > 0 ? `, evidence: ${lines}` : ''}`,
      };
      return element('td', {}, opener(attributes, lines > 0 ? String(lines) : '✓', id));
    });
    const name = element(
      'th',
      { scope: 'row' },
      element(
        'div',
        { class: 'title' },
        opener({ class: 'name' }, row.name || row.id),
        row.id !== row.name && element('code', {}, row.id),
        row.tags.map(({ text, tone }) =>
          element('span', { class: 'tag', 'data-tone': tone }, text),
        ),
      ),
      element('div', { class: 'description' }, row.description),
    );
    return element('tr', { class: 'line' }, name, verdicts);
  }
}

import { element } from './element.ts';
import type { Matrix } from './matrix.ts';

const HINTS: [keys: string[], action: string][] = [
  [['/'], 'search'],
  [['↑', '↓', '←', '→'], 'move'],
  [['Enter'], 'open'],
  [['Esc'], 'close'],
];

export function keyHints(): HTMLElement {
  const hints = HINTS.map(([keys, action]) =>
    element(
      'span',
      {},
      keys.map((key) => element('kbd', {}, key)),
      action,
    ),
  );
  return element('p', { class: 'hints' }, hints);
}

export function bindKeys(matrix: Matrix, search: HTMLInputElement): void {
  document.addEventListener('keydown', (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    const next = target instanceof HTMLElement ? neighbourOf(target, key) : undefined;
    if (next) next.focus();
    else if (target === search && (key === 'ArrowDown' || key === 'Enter')) matrix.focus();
    else if (target !== search && key === '/') search.focus();
    else if (target !== search && key === 'Escape') matrix.close();
    else return;
    event.preventDefault();
  });
}

/** The place in the matrix that a key leads to from `from`. */
function neighbourOf(from: HTMLElement, key: string): HTMLElement | undefined {
  const line = from.closest<HTMLTableRowElement>('tr.line');
  if (!line?.parentElement) return undefined;
  const column = from.closest<HTMLTableCellElement>('th, td')?.cellIndex ?? 0;
  const buttonsIn = (cells: readonly HTMLElement[]): HTMLElement[] =>
    cells.flatMap((cell) => cell.querySelector('button') ?? []);
  if (key === 'ArrowLeft') return buttonsIn([...line.cells].slice(0, column)).at(-1);
  if (key === 'ArrowRight') return buttonsIn([...line.cells].slice(column + 1))[0];

  const lines = [...line.parentElement.querySelectorAll<HTMLTableRowElement>('tr.line')];
  const index = lines.indexOf(line);
  const destinations: Record<string, number> = {
    ArrowUp: index - 1,
    ArrowDown: index + 1,
    Home: 0,
    End: lines.length - 1,
  };
  const next = lines[destinations[key] ?? -1];
  const cell = next?.cells[column];
  if (!next || !cell) return undefined;
  // A narrow screen has no columns, and hides empty cells.
  const isHidden = getComputedStyle(cell).display === 'none';
  return (isHidden ? next : cell).querySelector('button') ?? cell;
}

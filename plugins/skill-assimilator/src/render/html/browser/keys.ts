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
  return element(
    'p',
    { class: 'hints' },
    element('span', {}, 'A number counts the lines behind a verdict. Open it to read them.'),
    hints,
  );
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

/** The button in the matrix that a key leads to from `from`. */
function neighbourOf(from: HTMLElement, key: string): HTMLElement | undefined {
  const line = from.closest<HTMLTableRowElement>('tr.line');
  if (!line?.parentElement) return undefined;
  if (key === 'ArrowLeft' || key === 'ArrowRight') {
    const buttons: HTMLElement[] = [...line.querySelectorAll('button')];
    return buttons[buttons.indexOf(from) + (key === 'ArrowLeft' ? -1 : 1)];
  }
  const lines = [...line.parentElement.querySelectorAll<HTMLTableRowElement>('tr.line')];
  const index = lines.indexOf(line);
  const destinations: Record<string, number> = {
    ArrowUp: index - 1,
    ArrowDown: index + 1,
    Home: 0,
    End: lines.length - 1,
  };
  const cells = lines[destinations[key] ?? -1]?.cells;
  if (!cells) return undefined;
  // Stay in the column, or else take the nearest verdict to its left, or the name.
  const column = from.closest<HTMLTableCellElement>('th, td')?.cellIndex ?? 0;
  return [...cells]
    .slice(0, column + 1)
    .flatMap((cell) => cell.querySelector('button') ?? [])
    .at(-1);
}

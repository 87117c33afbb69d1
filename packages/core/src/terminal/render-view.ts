import type { Mask } from '../text/mask.ts';
import { printable, printableLine } from '../text/printable.ts';
import type { Inline, Span, Tone, ViewBlock } from './view.ts';
import { chop, cut, widthOf, wrap } from './width.ts';

export interface Screen {
  columns: number;
  colour: boolean;
  /** Read by a program or from a file, where a cut line would only lose text. */
  piped?: boolean;
  mask: Mask;
}

const SGR: Record<Tone, number> = {
  strong: 1,
  dim: 2,
  danger: 31,
  good: 32,
  warning: 33,
  accent: 36,
};
const PATCH_TONES: [RegExp, Tone][] = [
  [/^(?:diff |Binary |(?:---|\+\+\+) "?(?:[ab]\/|\/dev\/null))/, 'strong'],
  [/^@@/, 'accent'],
  [/^\+/, 'good'],
  [/^-/, 'danger'],
];
const GAP = 2;
const NARROWEST_LAST_COLUMN = { cut: 10, wrap: 24 };

export function renderView(blocks: readonly ViewBlock[], screen: Screen): string {
  return blocks
    .flatMap((block) => linesOf(block, screen))
    .map((line) => `${line}\n`)
    .join('');
}

function linesOf(block: ViewBlock, screen: Screen): string[] {
  switch (block.type) {
    case 'line':
      return [paint(spansOf(block.content, screen), screen)];
    case 'passage':
      return [printable(screen.mask(block.text.replaceAll('\r\n', '\n')))];
    case 'patch':
      return screen
        .mask(block.text)
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => patchLine(line, screen));
    case 'table':
      return layOut(block, screen).map((line) => paint(line, screen));
  }
}

function patchLine(line: string, { colour }: Screen): string {
  const text = line.endsWith('\r') ? `${printable(line.slice(0, -1))}\r` : printable(line);
  const tone = colour && PATCH_TONES.find(([start]) => start.test(line))?.[1];
  return tone ? toned(text, tone) : text;
}

function toned(text: string, tone: Tone): string {
  return `\u001b[${SGR[tone]}m${text}\u001b[0m`;
}

function layOut(
  { head, rows, indent = 0, overflow = 'cut' }: Extract<ViewBlock, { type: 'table' }>,
  screen: Screen,
): Span[][] {
  const headRows = head ? [head.map((text): Span => ({ text, tone: 'dim' }))] : [];
  const cells = [...headRows, ...rows].map((row) => row.map((cell) => spansOf(cell, screen)));
  const widths: number[] = [];
  for (const row of cells) {
    row
      .slice(0, -1)
      .forEach(
        (cell, column) => (widths[column] = Math.max(widths[column] ?? 0, widthOf(cell) + GAP)),
      );
  }
  if (overflow === 'fold') return fold(cells, widths, indent, screen.columns);
  return cells.flatMap((row) => {
    const lead = row
      .slice(0, -1)
      .flatMap((cell, column) => [...cell, spaces((widths[column] ?? 0) - widthOf(cell))]);
    const last = row.at(-1) ?? [];
    if (overflow === 'fit') return [cut([spaces(indent), ...lead, ...last], screen.columns)];
    const offset = indent + widthOf(lead);
    const room = Math.max(screen.columns - offset, NARROWEST_LAST_COLUMN[overflow]);
    const [first = [], ...rest] =
      overflow === 'wrap' ? wrap(last, room) : [screen.piped ? last : cut(last, room)];
    return [[spaces(indent), ...lead, ...first], ...rest.map((line) => [spaces(offset), ...line])];
  });
}

function fold(rows: Span[][][], natural: number[], indent: number, columns: number): Span[][] {
  // The widest column that pushes others aside gives way. A cell too wide for it ends its line.
  const excess = Math.max(natural.reduce((sum, width) => sum + width, indent) - GAP - columns, 0);
  const widest = natural.indexOf(Math.max(...natural.slice(0, -1)));
  const widths = natural.map((width, at) =>
    at === widest ? Math.max(width - excess, GAP) : width,
  );
  return rows.flatMap((row) => {
    const lines: Span[][] = [];
    let line = [spaces(indent)];
    let offset = indent;
    for (const [column, cell] of row.slice(0, -1).entries()) {
      line.push(...cell);
      offset += widths[column] ?? 0;
      if (widthOf(line) + GAP > offset) lines.push(line.splice(0));
      line.push(spaces(offset - widthOf(line)));
    }
    const last = row.at(-1) ?? [];
    if (offset > columns / 2 && offset + widthOf(last) > columns) {
      lines.push(line);
      line = [spaces((offset = indent + GAP))];
    }
    const room = columns - offset;
    const [first = [], ...rest] = wrap(last, room).flatMap((part) => chop(part, room));
    return [...lines, [...line, ...first], ...rest.map((part) => [spaces(offset), ...part])]
      .filter((spans) => spans.some(({ text }) => text.trim() !== ''))
      .flatMap((spans) => chop(spans, columns));
  });
}

function spansOf(inline: Inline, screen: Screen): Span[] {
  if (typeof inline === 'string') return spansOf({ text: inline }, screen);
  if ('text' in inline) return [{ ...inline, text: printableLine(screen.mask(inline.text)) }];
  return inline.flatMap((part) => spansOf(part, screen));
}

function spaces(amount: number): Span {
  return { text: ' '.repeat(amount) };
}

function paint(spans: readonly Span[], { colour }: Screen): string {
  return spans
    .map(({ text, tone }) => (colour && tone && text ? toned(text, tone) : text))
    .join('')
    .trimEnd();
}

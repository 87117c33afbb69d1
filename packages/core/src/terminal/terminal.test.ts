import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import { awkwardText } from '../../test/awkward-text.ts';
import { author } from '../../test/sample-plugin.ts';
import { Progress } from './progress.ts';
import { renderView } from './render-view.ts';
import { view } from './view.ts';

const screen = { columns: 32, colour: false, mask: author.mask };

it('aligns wide characters, and cuts the last column to fit', () => {
  const table = view.table(
    [
      ['庭の', 'short'],
      ['bed', 'a description that is far too long'],
    ],
    { head: ['ID', 'ABOUT'] },
  );
  expect(renderView([table], screen).split('\n')).toEqual([
    'ID    ABOUT',
    '庭の  short',
    'bed   a description that is far…',
    '',
  ]);
});

it('cuts nothing for a pipe', () => {
  const table = view.table([['bed', 'a description that is far too long']]);
  expect(renderView([table], { ...screen, piped: true })).toContain('far too long');
});

it('wraps under the same column', () => {
  const table = view.table([['bed', 'a description that is far too long']], { overflow: 'wrap' });
  expect(renderView([table], screen)).toBe('bed  a description that is far\n     too long\n');
});

it('folds what does not fit beside a cell below it, and loses nothing', () => {
  const rows = [
    ['bed', 'sown  weeded', 'ok'],
    ['the-bed-by-the-north-wall', 'sown', `needs ${'庭'.repeat(16)} water`],
  ];
  expect(renderView([view.table(rows, { overflow: 'fold' })], screen).split('\n')).toEqual([
    'bed                 sown  weeded',
    '  ok',
    'the-bed-by-the-north-wall',
    '                    sown',
    '  needs',
    `  ${'庭'.repeat(15)}`,
    '  庭',
    '  water',
    '',
  ]);
});

it('moves a wide column left, sooner than break its cells', () => {
  const table = view.table([['north-bed', 'sown weeded watered picked', '']], { overflow: 'fold' });
  expect(renderView([table], screen)).toBe('north-bed\n      sown weeded watered picked\n');
});

it('masks before it cuts', () => {
  expect(renderView([view.table([[`${'x'.repeat(24)} sk_live123456`]])], screen)).not.toContain(
    'sk_',
  );
});

it('colours only on request', () => {
  const line = view.line(view.tone('danger', 'red'));
  expect(renderView([line], { ...screen, colour: true })).toBe('\u001b[31mred\u001b[0m\n');
  expect(renderView([line], screen)).toBe('red\n');
});

it('no text adds a line or an escape', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(renderView([view.line(text), view.table([[text, text]])], screen)).toMatch(
        /^(?:[^\p{Cc}\u202e]*\n){2}$/u,
      );
      expect(renderView([view.passage(text)], screen)).not.toMatch(/[^\P{Cc}\n\t]/u);
    }),
  );
});

it('shows progress only once work has gone on a while, and clears it', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const written: string[] = [];
  const progress = new Progress(
    { columns: 80, write: (text) => void written.push(text) },
    author.mask,
  );
  progress.update('1 of 3');
  vi.advanceTimersByTime(1000);
  progress.update('2 of 3');
  progress.clear();
  expect(written).toEqual(['\r\u001b[2K2 of 3', '\r\u001b[2K']);
});

it('a patch keeps its tabs and line ends, and still steers no terminal', () => {
  const text = '-\told \r\n+\u001b[2J\rnew\n \n';
  expect(renderView([view.patch(text)], screen)).toBe('-\told \r\n+\\u001b[2J\\u000dnew\n \n');
});

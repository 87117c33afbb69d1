import fc from 'fast-check';
import { expect, it } from 'vitest';
import { printBy, renderJson, renderJsonInPieces, vouchMasked } from './json.ts';
import { HIDDEN, printable } from './printable.ts';

const mask = (text: string): string => text.replaceAll('a', '*');

it('gives the same text whole and in pieces', () => {
  const value = fc.oneof(
    fc.jsonValue({ stringUnit: 'binary' }),
    fc.array(fc.option(fc.jsonValue(), { nil: undefined })),
    fc.constant(undefined),
  );
  fc.assert(
    fc.property(fc.dictionary(fc.string({ unit: 'binary' }), value), (document) => {
      const plain = JSON.stringify(
        document,
        (_, item) => (typeof item === 'string' ? mask(item) : item),
        2,
      );
      expect(renderJson(document, mask)).toBe(`${printable(plain)}\n`);
      expect([...renderJsonInPieces(document, mask)].join('')).toBe(`${printable(plain)}\n`);
    }),
  );
});

it('cuts a long list into short pieces', () => {
  const rows = Array.from({ length: 50_000 }, (_, row) => ({ row }));
  const pieces = [...renderJsonInPieces({ rows }, mask)];
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(100_000);
  expect(JSON.parse(pieces.join(''))).toEqual({ rows });
});

it('takes an item from its printer', () => {
  const rows = [{ row: 'a' }, { row: 'b' }, { row: 'c' }];
  printBy(rows[1]!, (print) => Buffer.from(print().replace('b', 'kept')));
  const pieces = [...renderJsonInPieces({ rows }, mask)];
  expect(pieces.join('')).toBe(renderJson({ rows }, mask).replace('b', 'kept'));
});

it('masks all but what was vouched for', () => {
  const known = ['a'];
  vouchMasked(known);
  expect(renderJson({ known, other: ['a'] }, mask, 0)).toBe('{"known":["a"],"other":["*"]}\n');
});

it('spells out every hidden character', () => {
  const all = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit)).join(' ');
  expect(printable(`${all} \u{e0041}`).match(HIDDEN)).toBeNull();
});

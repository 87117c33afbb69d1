import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Echoes } from './echo.ts';

test('wherever a body is cut, it is masked as if it had come whole', async () => {
  const word = fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 4, maxLength: 7 });
  const pieces = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '\xff'), minLength: 1 }));
  await fc.assert(
    fc.asyncProperty(fc.array(word, { maxLength: 3 }), pieces, async (values, chunks) => {
      const echoes = new Echoes(values);
      const source = Readable.from(chunks.map((chunk) => Buffer.from(chunk, 'latin1')));
      const masked = (await buffer(source.pipe(echoes.stream()))).toString('latin1');
      expect(masked).toBe(echoes.mask(chunks.join('')));
      expect(masked).toHaveLength(chunks.join('').length);
      expect(values.filter((value) => masked.includes(value))).toEqual([]);
    }),
    { numRuns: 300, seed: Number(process.env.PROPERTY_SEED ?? 1) },
  );
});

test('a value is found in JSON, in a URL, and anywhere in base64', () => {
  const value = 'k3y/with"odd+signs?>>';
  const { mask } = new Echoes([value]);
  expect(mask(JSON.stringify(value))).toMatch(/^"\[masked\]\*+"$/);
  expect(mask(encodeURIComponent(value))).toMatch(/^\[masked\]\*+$/);
  for (const user of ['a', 'ab', 'abc'])
    for (const encoding of ['base64', 'base64url'] as const)
      expect(mask(Buffer.from(`${user}:${value}`).toString(encoding))).toMatch(
        /^.{2,6}\[masked\]\*+.{0,3}$/,
      );
});

test('what cannot be the start of a secret is not held back', () => {
  const stream = new Echoes(['secret-value']).stream();
  stream.write('data: one\n\ndata: sec');
  expect(String(stream.read())).toBe('data: one\n\ndata: ');
});

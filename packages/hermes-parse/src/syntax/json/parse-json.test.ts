import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './parse-json.ts';

const documents = fc
  .dictionary(fc.string(), fc.jsonValue({ stringUnit: 'binary' }))
  .map((value) =>
    JSON.stringify(value, (_, item) => (typeof item === 'number' ? item % 1e15 : item), 1),
  );

test('agrees with JSON.parse, and refuses every document that is cut short', () => {
  fc.assert(
    fc.property(documents, fc.nat(), (text, cut) => {
      expect(parseJson(text)).toHaveProperty('value', JSON.parse(text));
      expect(parseJson(text.slice(0, cut % text.length)).ok).toBe(false);
    }),
  );
});

test('keeps what Python keeps and JSON.parse would lose', () => {
  expect(parseJson('[1234567890123456789, NaN,\n"a\tb"]')).toMatchObject({
    value: ['1234567890123456789', 'NaN', 'a\tb'],
    controlLine: 2,
  });
});

test('names the place and the cause, and does not overflow the stack', () => {
  expect(parseJson('{\n  "a": 1,\n}')).toEqual({
    ok: false,
    line: 3,
    column: 1,
    cause: 'expected a key in double quotes',
  });
  expect(parseJson('['.repeat(100_000))).toMatchObject({
    cause: 'it ends early; expected a closing bracket',
  });
  expect(parseJson('['.repeat(100_000) + ']'.repeat(100_000))).toMatchObject({
    ok: true,
    limitLine: 1,
  });
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { type Reader, READERS, textFor } from '../test/fuzz/readers.ts';
import { parseJavaScript } from './syntax/javascript/parse-javascript.ts';
import { parsePython } from './syntax/python/parse-python.ts';
import type { Node } from './syntax/code/node.ts';

describe('on any text', () => {
  it.each(Object.entries<Reader>(READERS))('the %s reader answers, twice alike', (_, reader) => {
    fc.assert(
      fc.property(textFor(reader, 40), (text) => {
        expect(reader.read(text)).toEqual(reader.read(text));
      }),
    );
  });

  it.each(['page', 'shell', 'python', 'javascript'] as const)(
    'the %s reader cites one short line of evidence',
    (name) => {
      fc.assert(
        fc.property(textFor(READERS[name], 40), (text) => {
          const { effects, variables } = READERS[name].read(text);
          for (const { line, snippet } of [...effects, ...variables]) {
            expect(line).toBeGreaterThanOrEqual(1);
            expect(snippet).toMatch(/^.{0,160}$/);
          }
        }),
      );
    },
  );

  it.each([
    ['python', parsePython],
    ['javascript', parseJavaScript],
  ] as const)('the %s parser keeps every node within the text', (name, parse) => {
    fc.assert(
      fc.property(textFor(READERS[name], 40), (text) => {
        const fits = ({ from, to, children }: Node): boolean =>
          from >= 0 && from <= to && to <= text.length && children.every(fits);
        expect(parse(text).statements.every(fits)).toBe(true);
      }),
    );
  });
});

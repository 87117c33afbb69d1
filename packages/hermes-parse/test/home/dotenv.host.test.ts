import { fileURLToPath } from 'node:url';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDotenv } from '../../src/home/dotenv.ts';

const PROBE = fileURLToPath(new URL('load_dotenv.py', import.meta.url));
const PARTS = [
  'word',
  'é',
  ' ',
  '\t',
  '#',
  ' #',
  '=',
  '"',
  "'",
  '\\',
  '\\n',
  '$',
  '${NONE:-x}',
  '\n',
];

test("a home's .env is read as Hermes reads it", async () => {
  const value = fc
    .array(fc.constantFrom(...PARTS), { maxLength: 5 })
    .map((parts) => parts.join(''));
  const line = (name: string) =>
    fc
      .tuple(
        fc.constantFrom('', '', ' ', 'export ', '#'),
        fc.constantFrom('=', '=', ' = '),
        fc.constantFrom('', '', '"', "'"),
        value,
        fc.constantFrom('\n', '\r\n', ' # note\n'),
      )
      .map(
        ([start, equals, quote, text, end]) => start + name + equals + quote + text + quote + end,
      );
  const texts = fc.sample(fc.tuple(line('ONE'), line('TWO')), 600).map((lines) => lines.join(''));
  const input = JSON.stringify(texts);
  const theirs = await new ScratchUser(scratch()).python<object[]>('hermes', PROBE, [], { input });
  const ours = texts.map((text) =>
    Object.fromEntries(
      [...parseDotenv(Buffer.from(text))].filter(([name]) => /^(?:ONE|TWO)$/.test(name)),
    ),
  );
  const byText = (readings: object[]) => texts.map((text, index) => ({ text, ...readings[index] }));
  expect(byText(ours)).toEqual(byText(theirs));
});

import { expect, it } from 'vitest';
import { parseDotenv } from './dotenv.ts';

it('reads bare, quoted and exported values, and no comment', () => {
  const text = `A=one # why\r\n# B=two\n export C = "three\nlines"\nD='a "b"'\nE=""\n`;
  expect(parseDotenv(text)).toEqual([
    ['A', 'one'],
    ['C', 'three\nlines'],
    ['D', 'a "b"'],
    ['E', ''],
  ]);
});

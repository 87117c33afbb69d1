import { expect, it } from 'vitest';
import { parseDotenv } from './dotenv.ts';

const TEXT = `A=one two#three # why\r\n# B=two\n export C = "three\\tlines\nlong"\nD='a "b"'\nE=\nF=\${D}-\${USER}-\${G:-h}\n`;
const VARIABLES = {
  A: 'one two#three',
  C: 'three\tlines\nlong',
  D: 'a "b"',
  E: '',
  F: 'a "b"-me-h',
};

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
])('reads bare, quoted, exported and referring values in %s, and no comment', (_name, bytes) => {
  expect(Object.fromEntries(parseDotenv(bytes, { USER: 'me' }))).toEqual(VARIABLES);
});

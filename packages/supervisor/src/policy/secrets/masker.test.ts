import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { StreamFile, STREAM_BYTES_KEPT } from '../../serve/process/stream-file.ts';
import { Masker } from './masker.ts';
import { StreamMasker } from './stream-masker.ts';

const KNOWN = 'pâss "word"/with spaces';
const KEY_LINE = 'QUJD'.repeat(16);
const edge = (word: string) => `-----${word} RSA PRIVATE` + ' KEY-----';
const SECRETS = [
  KNOWN,
  `ghp_${'a1B2'.repeat(9)}`,
  [edge('BEGIN'), ...Array(40).fill(KEY_LINE), edge('END')].join('\n'),
];

function knowing(...values: string[]): Masker {
  const masker = new Masker();
  masker.learn(values);
  return masker;
}

function stored(chunks: Buffer[]): string {
  const path = join(scratch(), 'stdout.txt');
  const file = new StreamFile(path, {
    masker: knowing(KNOWN),
    write: (action) => Boolean([action()]),
  });
  for (const chunk of chunks) file.push(chunk);
  file.close();
  return readFileSync(path, 'utf8');
}

test('a known value is masked as written, in JSON and in a URL', () => {
  const text = [KNOWN, JSON.stringify(KNOWN), encodeURIComponent(KNOWN)].join(' ');
  expect(knowing(KNOWN).text(text)).toBe('[masked] "[masked]" [masked]');
});

test('a secret that holds another leaves nothing behind, and short words are no secrets', () => {
  expect(
    knowing('inner-part', 'outer-inner-part-end', 'ollama').text('outer-inner-part-end ollama'),
  ).toBe('[masked] ollama');
});

test('a stream is masked as its whole text would be, wherever its chunks and batches are cut', () => {
  const masker = knowing(KNOWN);
  const nearACut = fc.oneof(
    fc.integer({ min: 46_000, max: 49_200 }),
    fc.integer({ min: 63_000, max: 65_600 }),
  );
  fc.assert(
    fc.property(
      fc.constantFrom(...SECRETS),
      nearACut,
      fc.constantFrom(1, 4096, 65_536),
      (secret, at, size) => {
        const text = `${'. '.repeat(at / 2)}${secret} ${'. '.repeat(20_000)}`;
        const stream = new StreamMasker(masker);
        let masked = '';
        for (let start = 0; start < text.length; start += size)
          masked += stream.push(text.slice(start, start + size));
        expect(masked + stream.end() === masker.text(text)).toBe(true);
      },
    ),
    { numRuns: 40 },
  );
});

test.each([49_152, 65_536])('a secret that lies across character %i is masked', (cut) => {
  const text = Buffer.from(`${' '.repeat(cut - 2)}${KNOWN}${' '.repeat(30_000)}`);
  expect(stored([text.subarray(0, 65_536), text.subarray(65_536)]).trim()).toBe('[masked]');
});

test('output past the limit is counted, not kept', () => {
  const text = stored(Array.from({ length: 80 }, () => Buffer.alloc(65_536, '.\n')));
  expect(text.slice(STREAM_BYTES_KEPT)).toBe(
    `\n[${80 * 65_536 - STREAM_BYTES_KEPT} more bytes were not kept]\n`,
  );
});

test("a URL's password is known by itself, and a common word is kept from a model only if named", () => {
  const masker = knowing('postgres://app:tall%20larches@db/app', 'postgres');
  expect(masker.text('PGPASS is tall larches')).toBe('PGPASS is [masked]');
  expect(masker.keptFromModel()).not.toContain('postgres');
  masker.learn(['postgres'], 4);
  expect(masker.keptFromModel()).toContain('postgres');
});

import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readWaivers, suggestWaivers } from './waiver-file.ts';

const HASH = '0123456789'.repeat(7).slice(0, 64);
const FILE = `schema_version: 1.0
waivers:
  - skill: no
    content_sha256: ${HASH}
    allow: [destructive]
    reason: Seen.
`;
const WAIVER = {
  kind: 'skill',
  id: 'no',
  content_sha256: HASH,
  allow: ['destructive'],
  reason: 'Seen.',
  expires: null,
};

const read = (content: string | Uint8Array) =>
  readWaivers(join(scratch({ 'w.yaml': content }), 'w.yaml'));

it.each([
  ['unquoted values', FILE],
  ['a BOM and CRLF', `\ufeff${FILE.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le')],
  ['a later minor version', `${FILE.replace('1.0', '1.4')}    ticket: 12\nowner: me\n`],
  ['an empty expiry', `${FILE}    expires:\n`],
  [
    'JSON',
    JSON.stringify({ schema_version: '1.0', waivers: [{ skill: 'no', ...WAIVER }] }, null, '\t'),
  ],
])('reads %s', (_, content) => {
  expect(read(content)).toEqual([WAIVER]);
});

it('reads a file with no waivers yet', () => {
  expect(read('schema_version: "1.0"\nwaivers:\n')).toEqual([]);
});

it.each([
  [FILE.replace('1.0', '2.0'), /reads 1\.x\. Upgrade hermes-skill-assimilator/],
  [FILE.replace('schema_version: 1.0\n', ''), /schema_version must be "1.0"/],
  [FILE.replace('    reason: Seen.\n', ''), /w\.yaml:3 .*waivers\[0\]\.reason must say why/],
  [FILE.replace(HASH, '0123'), /w\.yaml:4 .*64 hexadecimal digits/],
  [FILE.replace('destructive', 'everything'), /w\.yaml:5 .*one or more of/],
  [`${FILE}    expires: 01/02/2030\n`, /w\.yaml:7 .*YYYY-MM-DD/],
  [`${FILE}    plugin: also\n`, /exactly one of the keys/],
  [`${FILE}    reason: Twice.\n`, /w\.yaml:7 .*not valid YAML/],
  ['', /must be a mapping/],
])('refuses a file with the line and the fix: %#', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

it('reads back what it suggests, whatever the id', () => {
  const ids = fc.string({ unit: 'binary', minLength: 1 }).filter((id) => id.trim() !== '');
  fc.assert(
    fc.property(ids, (id) => {
      const failure = {
        kind: 'skill' as const,
        id,
        content_sha256: HASH,
        conditions: ['destructive'],
      };
      const text = suggestWaivers([failure], true).replace(/""\n$/, 'Seen.\n');
      expect(read(text)).toEqual([{ ...WAIVER, id }]);
    }),
  );
});

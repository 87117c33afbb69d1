import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeText, looksBinary } from './decode-text.ts';

const TEXT = '---\nname: café 庭\n';
const utf16 = (text: string) => Buffer.from(text, 'utf16le');

describe('decodeText', () => {
  it.each([
    [{ encoding: 'utf-8', bom: false, lineEnds: 'lf' }, Buffer.from(TEXT)],
    [{ encoding: 'utf-8', bom: true }, Buffer.from(`\ufeff${TEXT}`)],
    [{ lineEnds: 'crlf' }, Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
    [{ lineEnds: 'cr' }, Buffer.from(TEXT.replaceAll('\n', '\r'))],
    [{ encoding: 'utf-16le', bom: true }, utf16(`\ufeff${TEXT}`)],
    [{ encoding: 'utf-16be', bom: true }, utf16(`\ufeff${TEXT}`).swap16()],
  ])('gives the clean text and says %j', (form, bytes) => {
    expect(decodeText(bytes)).toMatchObject({ text: TEXT, ...form });
    expect(looksBinary(bytes)).toBe(false);
  });

  it('keeps the valid parts of invalid UTF-8', () => {
    expect(decodeText(Buffer.from('café au lait', 'latin1'))).toMatchObject({
      text: 'caf\ufffd au lait',
      encoding: 'invalid-utf-8',
    });
  });

  it('takes any bytes, and leaves them as they were', () => {
    fc.assert(
      fc.property(fc.constantFrom([], [0xfe, 0xff]), fc.uint8Array(), (mark, rest) => {
        const bytes = Uint8Array.from([...mark, ...rest]);
        expect(decodeText(bytes).text).not.toContain('\r');
        expect([...bytes]).toEqual([...mark, ...rest]);
      }),
    );
  });
});

describe('looksBinary', () => {
  it('tells a program from a script with a stray NUL', () => {
    expect(looksBinary(Buffer.from('\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0'))).toBe(true);
    expect(looksBinary(Buffer.from('#!/bin/sh\n# \0\necho hello\n'))).toBe(false);
  });
});

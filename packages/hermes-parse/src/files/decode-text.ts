import { Buffer, isUtf8 } from 'node:buffer';

export type TextEncoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'invalid-utf-8';

export interface DecodedText {
  /** With `\n` line ends and no byte order mark. */
  text: string;
  encoding: TextEncoding;
  /** The file began with a byte order mark. */
  bom: boolean;
  /** The first kind of line end that was not a plain `\n`. */
  lineEnds: 'lf' | 'crlf' | 'cr';
}

const SAMPLE_BYTES = 1024;

/** Decodes any bytes. Invalid UTF-8 keeps its valid parts, with U+FFFD for the rest. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = detectUtf16(bytes) ?? (isUtf8(buffer) ? 'utf-8' : 'invalid-utf-8');
  const decoded = decode(buffer, encoding);
  const bom = decoded.startsWith('\ufeff');
  const text = bom ? decoded.slice(1) : decoded;
  const firstReturn = text.indexOf('\r');
  if (firstReturn < 0) return { text, encoding, bom, lineEnds: 'lf' };
  const lineEnds = text[firstReturn + 1] === '\n' ? 'crlf' : 'cr';
  return { text: text.replace(/\r\n?/g, '\n'), encoding, bom, lineEnds };
}

/** A stray NUL does not make a script binary: an interpreter would still run it. */
export function looksBinary(bytes: Uint8Array): boolean {
  if (detectUtf16(bytes)) return false;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  let controls = 0;
  for (const byte of sample) if (byte < 9 || (byte > 13 && byte < 32 && byte !== 27)) controls++;
  return controls > 2 && controls > sample.length / 50;
}

function decode(buffer: Buffer, encoding: TextEncoding): string {
  if (encoding === 'utf-16le') return buffer.toString('utf16le');
  if (encoding !== 'utf-16be') return buffer.toString('utf8');
  const wholeUnits = buffer.subarray(0, buffer.length - (buffer.length % 2));
  return Buffer.from(wholeUnits).swap16().toString('utf16le');
}

/** Without a mark, UTF-16 shows in the zero halves of its ASCII characters. */
function detectUtf16(bytes: Uint8Array): TextEncoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  if (bytes[0] !== 0 && bytes[1] !== 0) return undefined;
  const units = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let little = 0;
  let big = 0;
  for (let index = 0; index < units * 2; index += 2) {
    const [first = 0, second = 0] = [bytes[index], bytes[index + 1]];
    if (first === 0 && second === 0) return undefined;
    if (second === 0 && first >= 9) little++;
    if (first === 0 && second >= 9) big++;
  }
  if (Math.max(little, big) * 8 <= units) return undefined;
  return little > big ? 'utf-16le' : 'utf-16be';
}

import { isUtf8 } from 'node:buffer';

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

/** Said of a file that should be text, where `looksBinary`. */
export const NOT_TEXT = 'It is binary, or UTF-16 without a byte order mark. Save it as UTF-8.';

const SAMPLE_BYTES = 1024;

/** Decodes any bytes. Invalid UTF-8 keeps its valid parts, with U+FFFD for the rest. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const marked = markedUtf16(bytes);
  const encoding = marked ?? (isUtf8(bytes) ? 'utf-8' : 'invalid-utf-8');
  const decoded = new TextDecoder(marked, { ignoreBOM: true }).decode(bytes);
  const bom = decoded.startsWith('\ufeff');
  const text = bom ? decoded.slice(1) : decoded;
  const firstReturn = text.indexOf('\r');
  if (firstReturn < 0) return { text, encoding, bom, lineEnds: 'lf' };
  const lineEnds = text[firstReturn + 1] === '\n' ? 'crlf' : 'cr';
  return { text: text.replace(/\r\n?/g, '\n'), encoding, bom, lineEnds };
}

/** A stray NUL does not make a script binary: an interpreter would still run it. */
export function looksBinary(bytes: Uint8Array): boolean {
  if (markedUtf16(bytes)) return false;
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  let controls = 0;
  for (const byte of sample) if (byte < 9 || (byte > 13 && byte < 32 && byte !== 27)) controls++;
  return controls > 2 && controls > sample.length / 50;
}

function markedUtf16(bytes: Uint8Array): TextEncoding | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  return bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : undefined;
}

import { type Mask, remembering } from './mask.ts';
import { printable } from './printable.ts';

const ALREADY_MASKED = new WeakSet<object>();
const PRINTERS = new WeakMap<object, Printer>();
const PIECE_LENGTH = 2 ** 16;

export type Piece = string | Uint8Array;

/** Gives what `print` would, perhaps from an earlier run. */
type Printer = (print: () => string) => Piece;

/** JSON that is safe to print: every string is masked, and hidden characters are escapes. */
export function renderJson(value: unknown, mask: Mask, indent = 2): string {
  return `${printable(JSON.stringify(maskedCopy(value, remembering(mask)), null, indent))}\n`;
}

/** The same text in pieces, so that a document with long lists is never in memory twice. */
export function* renderJsonInPieces(document: object, mask: Mask): Generator<Piece> {
  const maskOnce = remembering(mask);
  const render = (value: unknown): string =>
    printable(JSON.stringify(maskedCopy(value, maskOnce), null, 2));
  const fields = Object.entries(document).filter(([, value]) => value !== undefined);
  let piece = '{';
  for (const [position, [key, value]] of fields.entries()) {
    piece += position > 0 ? ',' : '';
    // Each part is rendered inside brackets that are then cut off, which gives it its indentation.
    if (!Array.isArray(value) || value.length === 0) {
      piece += render({ [key]: value }).slice('{'.length, -'\n}'.length);
      continue;
    }
    piece += `\n  ${printable(JSON.stringify(key))}: [`;
    for (const [index, item] of value.entries()) {
      const print = (): string => render([[item]]).slice('[\n  ['.length, -'\n  ]\n]'.length);
      const printed = PRINTERS.get(item as object)?.(print) ?? print();
      piece += (index > 0 ? ',' : '') + (typeof printed === 'string' ? printed : '');
      if (typeof printed === 'string' && piece.length < PIECE_LENGTH) continue;
      yield piece;
      if (typeof printed !== 'string') yield printed;
      piece = '';
    }
    piece += '\n  ]';
  }
  yield `${piece}${fields.length > 0 ? '\n' : ''}}\n`;
}

/** For an item of a list at the top of a document. */
export function printBy(item: object, printer: Printer): void {
  PRINTERS.set(item, printer);
}

/** Spares a list or an object the mask, which is most of a rendering's time. Do not change it afterwards. */
export function vouchMasked(value: unknown): void {
  if (typeof value === 'object' && value !== null) ALREADY_MASKED.add(value);
}

export function maskedCopy(value: unknown, mask: Mask): unknown {
  if (typeof value === 'string') return mask(value);
  if (typeof value !== 'object' || value === null || ALREADY_MASKED.has(value)) return value;
  if (Array.isArray(value)) return value.map((item) => maskedCopy(item, mask));
  if (value instanceof Date) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key of Object.keys(copy)) copy[key] = maskedCopy(copy[key], mask);
  return copy;
}

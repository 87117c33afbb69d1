import { eastAsianWidth } from 'get-east-asian-width';
import type { Span } from './view.ts';

function cellsOf(character: string): number {
  if (character < '\u0300') return 1;
  return /[\p{Mark}\p{Cf}]/u.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
}

/** The terminal cells that the spans take. */
export function widthOf(spans: readonly Span[]): number {
  let width = 0;
  for (const { text } of spans) for (const character of text) width += cellsOf(character);
  return width;
}

export function cut(spans: readonly Span[], width: number): Span[] {
  if (widthOf(spans) <= width) return [...spans];
  const kept: Span[] = [];
  let room = width - 1;
  for (const span of spans) {
    let text = '';
    for (const character of span.text) {
      room -= cellsOf(character);
      if (room < 0) return [...kept, { ...span, text: `${text.trimEnd()}…` }];
      text += character;
    }
    kept.push({ ...span, text });
  }
  return kept;
}

/** Breaks anywhere, so that no line is wider than `width`. */
export function chop(spans: readonly Span[], width: number): Span[][] {
  const lines: Span[][] = [];
  let line: Span[] = [];
  let used = 0;
  for (const span of spans) {
    let text = '';
    for (const character of span.text) {
      if (character !== ' ' && used > 0 && used + cellsOf(character) > width) {
        lines.push([...line, { ...span, text }]);
        [line, text, used] = [[], '', 0];
      }
      text += character;
      used += cellsOf(character);
    }
    line.push({ ...span, text });
  }
  return [...lines, line];
}

/** Breaks between words. A word longer than `width` stays whole. */
export function wrap(spans: readonly Span[], width: number): Span[][] {
  const lines: Span[][] = [];
  let line: Span[] = [];
  let used = 0;
  for (const span of spans) {
    for (const text of span.text.split(/(?<= )/)) {
      const canBreak = line.at(-1)?.text.endsWith(' ') ?? false;
      if (canBreak && used + widthOf([{ text: text.trimEnd() }]) > width) {
        lines.push(line);
        line = [];
        used = 0;
      }
      line.push({ ...span, text });
      used += widthOf([{ text }]);
    }
  }
  return [...lines, line];
}

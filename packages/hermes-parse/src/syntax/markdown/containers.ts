import { LIMITS } from '../../limits.ts';

const QUOTE = /^ {0,3}> ?/;
const LIST_MARKER = /^ {0,3}(?:[-+*]|(\d{1,9})[.)])(?= |$)/;
export const THEMATIC_BREAK = /^ {0,3}([-*_])[ \t]*\1[ \t]*\1(?:\1|[ \t]){0,500}$/;

/** A block quote, or a list item whose content is indented by `width`. */
type Container = 'quote' | { width: number; empty: boolean };

/** The quotes and list items that are open at a line. Each method returns the rest of the line. */
export class Containers {
  private readonly stack: Container[] = [];
  private continued = 0;

  get allContinued(): boolean {
    return this.continued === this.stack.length;
  }

  get inList(): boolean {
    return this.stack.some((container) => container !== 'quote');
  }

  /** Strips the markers of the containers that this line continues. */
  continue(line: string): string {
    let text = expandLeadingTabs(line);
    this.continued = 0;
    for (const container of this.stack) {
      if (container === 'quote') {
        const marker = QUOTE.exec(text);
        if (!marker) break;
        text = text.slice(marker[0].length);
      } else {
        if (isBlank(text) ? container.empty : indentOf(text) < container.width) break;
        container.empty = false;
        text = text.slice(container.width);
      }
      this.continued += 1;
    }
    return text;
  }

  /** Opens the containers that start on this line. */
  open(rest: string, inParagraph: boolean): { text: string; opened: boolean; isTooDeep: boolean } {
    let text = rest;
    let opened = false;
    while (this.continued < LIMITS.markdownDepth) {
      const start = startOfContainer(text, inParagraph && !opened && this.allContinued);
      if (!start) break;
      this.closeTheRest();
      this.continued = this.stack.push(start.container);
      text = text.slice(start.length);
      opened = true;
    }
    const isFull = this.continued >= LIMITS.markdownDepth;
    return { text, opened, isTooDeep: isFull && Boolean(startOfContainer(text, false)) };
  }

  closeTheRest(): void {
    if (!this.allContinued) this.stack.length = this.continued;
  }
}

function startOfContainer(
  text: string,
  interrupting: boolean,
): { container: Container; length: number } | undefined {
  if (text === '' || startsWithLetter(text)) return undefined;
  const quote = QUOTE.exec(text);
  if (quote) return { container: 'quote', length: quote[0].length };
  const marker = LIST_MARKER.exec(text);
  if (!marker || THEMATIC_BREAK.test(text)) return undefined;
  const content = text.slice(marker[0].length);
  const empty = isBlank(content);
  if (interrupting && (empty || (marker[1] ?? '1') !== '1')) return undefined;
  const gap = indentOf(content);
  const width = marker[0].length + (empty || gap > 4 ? 1 : gap);
  return { container: { width, empty }, length: width };
}

function expandLeadingTabs(line: string): string {
  if (!line.includes('\t')) return line;
  let added = 0;
  return line.replace(/^[ \t>*+\d.)-]+/, (markers) =>
    markers.replace(/\t/g, (_tab, column: number) => {
      const width = 4 - ((column + added) % 4);
      added += width - 1;
      return ' '.repeat(width);
    }),
  );
}

export function indentOf(text: string): number {
  let indent = 0;
  while (text[indent] === ' ') indent += 1;
  return indent;
}

export function isBlank(text: string): boolean {
  return indentOf(text) === text.length;
}

/** Most lines do, and no marker does. */
export function startsWithLetter(text: string): boolean {
  const lowerCase = text.charCodeAt(0) | 0x20;
  return lowerCase >= 0x61 && lowerCase <= 0x7a;
}

import type { Program } from './node.ts';

/** A language's tokens, as sticky patterns. */
export interface Lexicon {
  comment: RegExp;
  /** A string's prefix and quote. The parser reads the rest, since it can hold code. */
  quote: RegExp;
  word: RegExp;
  symbol: RegExp;
}

const NUMBER = /\.?\d(?:[eE][-+]|\w|\.(?![a-df-z_]{2}))*/y;
const SPACE = /(?:[^\S\n]|\\\n)+/y;

/** Holds one token at a time, so that the parser can take over where tokens depend on context. */
export class Scanner {
  kind: 'word' | 'number' | 'quote' | 'symbol' | 'end' = 'end';
  text = '';
  from = 0;
  to = 0;
  /** Where the token before this one ended. */
  previousEnd = 0;
  startsLine = true;
  readonly comments: Program['comments'] = [];

  constructor(
    readonly source: string,
    private readonly lexicon: Lexicon,
  ) {
    this.resumeAt(0);
  }

  next(): void {
    this.resumeAt(this.to);
  }

  /** Steps over the token if it is this one. */
  take(text: string): boolean {
    if (this.text !== text) return false;
    this.next();
    return true;
  }

  resumeAt(offset: number): void {
    this.previousEnd = offset;
    this.startsLine = offset === 0;
    this.from = this.skipBlanks(offset);
    this.kind = this.scan(this.from);
    this.text = this.source.slice(this.from, this.to);
  }

  /** Where a sticky pattern ends, which is `from` if it does not match there. */
  endOf(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    return pattern.test(this.source) ? pattern.lastIndex : from;
  }

  private scan(from: number): Scanner['kind'] {
    const { source, lexicon } = this;
    this.to = Math.min(from + 1, source.length);
    if (from >= source.length) return 'end';
    if (isDelimiter(source.charAt(from))) return 'symbol';
    if (this.matches(lexicon.word)) return 'word';
    if (this.matches(lexicon.quote)) return 'quote';
    if (this.matches(NUMBER)) return 'number';
    this.matches(lexicon.symbol);
    return 'symbol';
  }

  private matches(pattern: RegExp): boolean {
    const end = this.endOf(pattern, this.from);
    if (end > this.from) this.to = end;
    return end > this.from;
  }

  private skipBlanks(offset: number): number {
    for (let at = offset; ;) {
      const character = this.source.charAt(at);
      if (character === '\n') this.startsLine = true;
      if (character === '\n' || character === ' ') {
        at += 1;
      } else if (character === '#' || character === '/') {
        const to = this.endOf(this.lexicon.comment, at);
        if (to === at) return at;
        this.comments.push({ from: at, to });
        at = to;
      } else {
        const isVisible = character > ' ' && character <= '~' && character !== '\\';
        const to = isVisible ? at : this.endOf(SPACE, at);
        if (to === at) return at;
        at = to;
      }
    }
  }
}

function isDelimiter(character: string): boolean {
  return character === '(' || character === ')' || character === ',';
}

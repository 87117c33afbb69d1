import type { Node } from '../code/node.ts';
import { Parser } from '../code/parser.ts';

const PLAIN_TEXT = /[^"'`\\$\n]*/y;
const PATTERN_TEXT = /[^/\\[\]\n]*/y;
const FLAGS = /[a-z]*/y;
const MARKUP_TEXT = /[^<{]*/y;
const TAG_TEXT = /(?:[^>{"']|"[^"]{0,2000}"|'[^']{0,2000}'){0,2000}/y;

/** The parts of JavaScript that are not made of its tokens: strings, patterns and JSX. */
export abstract class JavaScriptLiterals extends Parser {
  protected string(): Node {
    const { token } = this;
    const { source, from, text: quote } = token;
    const holes: Node[] = [];
    let at = token.endOf(PLAIN_TEXT, token.to);
    while (source[at] !== quote) {
      if (at >= source.length || (source[at] === '\n' && quote !== '`')) {
        return this.unclosed(from, at, holes);
      }
      if (quote === '`' && source.startsWith('${', at)) at = this.hole(at, at + 2, holes);
      else at += source[at] === '\\' ? 2 : 1;
      at = token.endOf(PLAIN_TEXT, at);
    }
    token.resumeAt(at + 1);
    return this.node('string', from, holes, quote);
  }

  protected pattern(): Node {
    const { token } = this;
    const { source, from } = token;
    let inClass = false;
    let at = token.endOf(PATTERN_TEXT, from + 1);
    while (inClass || source[at] !== '/') {
      if (at >= source.length || source[at] === '\n') return this.unclosed(from, at, []);
      if (source[at] === '[' || source[at] === ']') inClass = source[at] === '[';
      at = token.endOf(PATTERN_TEXT, at + (source[at] === '\\' ? 2 : 1));
    }
    token.resumeAt(token.endOf(FLAGS, at + 1));
    return this.node('other', from);
  }

  /** A JSX element, of which only the holes are code. */
  protected element(): Node {
    const { token } = this;
    const { source, from } = token;
    const holes: Node[] = [];
    let [at, open] = [from, 0];
    do {
      if (source[at] === '{') {
        at = this.hole(at, at + 1, holes);
      } else {
        const closes = source[at + 1] === '/';
        at = this.tag(at, holes);
        if (closes) open -= 1;
        else if (source[at - 2] !== '/') open += 1;
      }
      if (open > 0) at = token.endOf(MARKUP_TEXT, at);
      if (open > 0 && at >= source.length) return this.unclosed(from, at, holes);
    } while (open > 0);
    token.resumeAt(Math.min(at, source.length));
    return this.node('other', from, holes);
  }

  private tag(from: number, holes: Node[]): number {
    const { token } = this;
    let at = token.endOf(TAG_TEXT, from);
    while (at < token.source.length && token.source[at] !== '>') {
      at = token.endOf(TAG_TEXT, token.source[at] === '{' ? this.hole(at, at + 1, holes) : at + 1);
    }
    return at + 1;
  }

  /** Reads the code that starts at `inside` into `holes`, and returns the end of its brace. */
  private hole(from: number, inside: number, holes: Node[]): number {
    this.token.resumeAt(inside);
    const children = this.itemsUntil('}');
    const { to } = this.token;
    holes.push({ type: 'hole', from, to, text: '', children });
    return to;
  }

  private unclosed(from: number, at: number, holes: Node[]): Node {
    this.fail(from);
    this.token.resumeAt(Math.min(at, this.token.source.length));
    return this.node('other', from, holes);
  }
}

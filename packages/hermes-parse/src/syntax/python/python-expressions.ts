import { words } from '../../words.ts';
import type { Node } from '../code/node.ts';
import { Parser, precedence } from '../code/parser.ts';
import { type Lexicon, Scanner } from '../code/scanner.ts';

const LEXICON: Lexicon = {
  comment: /#[^\n\r]*/y,
  quote: /[a-z]{0,2}(?:"""|'''|["'])/iy,
  word: /(?!(?:[bft]r?|r[bft]?|u)["'])[a-z_\xa1-\uffff][\w\xa1-\uffff]*/iy,
  symbol: /\.\.\.|->|(?:\*\*|\/\/|<<|>>|[-+*/%@&|^<>=!:])=?/y,
};
const OPERATORS = precedence(
  'for async :=',
  'if',
  'or',
  'and',
  'in not is < > <= >= == !=',
  '| ^ & << >>',
  '+ -',
  '* / // % @',
  '**',
);
export const POWER = { conditional: 1, negation: 4, comparison: 5, sign: 8 };

export const KEYWORDS = words(`and as assert async break class continue def del elif else except
  finally for from global if import in is nonlocal or pass raise return try while with`);

/** What a string may hold before its closing quote, its next hole or a backslash. */
const PLAIN_TEXT = /[^"'\\{}\n]*/y;

export abstract class PythonExpressions extends Parser {
  constructor(source: string) {
    super(new Scanner(source, LEXICON));
  }

  /** Outside brackets, a new line starts a new statement. */
  protected get continues(): boolean {
    return this.token.kind !== 'end' && (this.brackets > 0 || !this.token.startsLine);
  }

  protected item(closer: string): Node {
    const { token } = this;
    if (closer === ']' && token.text === ':') return this.leaf('other');
    const key = this.expression();
    if (token.text === 'as') return this.alias(key);
    if (closer === ']' || !(token.take(':') || token.take('='))) return key;
    const value = this.expression();
    // A parameter can have both a type and a default.
    const parts = token.take('=') ? [key, value, this.expression()] : [key, value];
    return this.node('pair', key.from, parts);
  }

  protected alias(value: Node): Node {
    this.token.next();
    return this.node('alias', value.from, [value, this.expression()]);
  }

  protected bindingPower(): number {
    return this.continues ? (OPERATORS.get(this.token.text) ?? 0) : 0;
  }

  protected infix(left: Node, power: number): Node {
    const { token } = this;
    const operator = token.text;
    if (power > POWER.conditional + 1 && operator !== 'not') return this.binary(left, power);
    token.next();
    if (operator === 'not') return this.binary(left, power);
    if (operator === 'async') token.take('for');
    const parts = [left, this.expression(power)];
    if (operator !== 'if') return this.node('other', left.from, parts, operator);
    if (this.continues && token.take('else')) parts.push(this.expression(POWER.conditional));
    return this.node('first', left.from, parts);
  }

  protected operand(): Node {
    const { token } = this;
    let node = this.atom();
    while (this.continues) {
      if (token.text === '(') node = this.node('call', node.from, this.bracket(')', [node]));
      else if (token.text === '[') node = this.node('index', node.from, this.bracket(']', [node]));
      else if (token.take('.')) node = this.member(node);
      else break;
    }
    return node;
  }

  private atom(): Node {
    const { kind, text, from } = this.token;
    if (kind === 'quote') return this.strings();
    if (kind === 'number') return this.leaf('literal');
    switch (text) {
      case '(':
        return this.collection('list', ')');
      case '[':
        return this.collection('list', ']');
      case '{':
        return this.collection('map', '}');
      case 'True':
      case 'False':
        return this.leaf('literal');
      case 'None':
      case '...':
      case '/':
        return this.leaf('other');
      case 'await':
      case '*':
      case '**':
        return this.prefixed('first', POWER.sign);
      case '-':
      case '+':
      case '~':
        return this.prefixed('other', POWER.sign);
      case 'not':
        return this.prefixed('other', POWER.negation);
      case 'yield':
        return this.prefixed('other', 0);
      case 'lambda':
        return this.lambda();
      default:
        if (kind === 'word' && !KEYWORDS.has(text)) return this.leaf('name');
        this.fail();
        return this.node('other', from);
    }
  }

  private prefixed(type: 'first' | 'other', power: number): Node {
    const { token } = this;
    const { from, text } = this.leaf('other');
    if (text === 'yield' && this.continues) token.take('from');
    // `yield` and the `*` of a parameter list can stand alone.
    if (!this.continues || token.text === ',' || token.text === ')')
      return this.node('other', from);
    return this.node(type, from, [this.expression(power)]);
  }

  private lambda(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    const parts: Node[] = [];
    while (token.text !== ':') {
      parts.push(this.expression());
      if (!token.take(',') && !token.take('=')) break;
    }
    if (token.take(':')) parts.push(this.expression(POWER.conditional));
    return this.node('other', from, parts);
  }

  private collection(type: 'list' | 'map', closer: string): Node {
    const { token } = this;
    const { from } = token;
    const items = this.bracket(closer);
    const first = items[0];
    if (first?.type === 'other' && first.text === 'for') return this.node('other', from, items);
    const isGroup =
      closer === ')' &&
      items.length === 1 &&
      !token.source.slice(first?.to, token.previousEnd).trimStart().startsWith(',');
    return this.node(isGroup ? 'first' : type, from, items);
  }

  private strings(): Node {
    const first = this.string();
    if (this.token.kind !== 'quote' || !this.continues) return first;
    const parts = [first];
    while (this.token.kind === 'quote' && this.continues) parts.push(this.string());
    return this.node('strings', first.from, parts);
  }

  private string(): Node {
    const { token } = this;
    const { source, from, text: opening } = token;
    const quote = opening.slice(opening.search(/["']/));
    const hasHoles = opening !== quote && /[ft]/i.test(opening);
    const holes: Node[] = [];
    let at = token.endOf(PLAIN_TEXT, token.to);
    while (!source.startsWith(quote, at)) {
      if (at >= source.length || (source[at] === '\n' && quote.length === 1)) {
        this.fail(from);
        token.resumeAt(Math.min(at, source.length));
        return this.node('other', from, holes);
      }
      const isEscape = source[at] === '\\' && source[at + 1] !== '{';
      if (isEscape || source.startsWith('{{', at)) at += 2;
      else if (hasHoles && source[at] === '{') at = this.hole(at, holes);
      else at += 1;
      at = token.endOf(PLAIN_TEXT, at);
    }
    token.resumeAt(at + quote.length);
    return this.node('string', from, holes, opening);
  }

  /** Reads `{value!r:>{width}}` into `holes`, and returns its end. */
  private hole(from: number, holes: Node[]): number {
    const { token } = this;
    const { source } = token;
    this.descend();
    this.brackets += 1;
    token.resumeAt(from + 1);
    const children = [this.expression(POWER.conditional)];
    while (token.take(',') || token.take('for')) children.push(this.expression(POWER.conditional));
    this.brackets -= 1;
    let at = token.endOf(PLAIN_TEXT, token.from);
    while (source[at] === '{') at = token.endOf(PLAIN_TEXT, this.hole(at, children));
    this.ascend();
    const to = source[at] === '}' ? at + 1 : at;
    holes.push({ type: 'hole', from, to, text: '', children });
    return to;
  }
}

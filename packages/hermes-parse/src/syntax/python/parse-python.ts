import { words } from '../../words.ts';
import type { Node, Program } from '../code/node.ts';
import { KEYWORDS, POWER, PythonExpressions } from './python-expressions.ts';

const UPDATES = words('+= -= *= /= //= %= @= &= |= ^= <<= >>= **=');
/** These open a statement only where no name could stand. */
const SOFT_KEYWORD = /(?:match|case|type|print) +(?=[\w"'{*-]|[([].{0,200}:$)/my;

export function parsePython(source: string): Program {
  return new PythonParser(source).parse();
}

/** The head of a compound statement is a statement of its own, so indentation plays no part. */
class PythonParser extends PythonExpressions {
  protected statement(): Node {
    const { token } = this;
    const { text, from } = token;
    switch (text) {
      case 'import':
      case 'from':
        return this.import();
      case 'def':
      case 'class':
        return this.definition();
      case 'for':
        return this.loop();
      case 'async':
      case '@':
        return this.leaf('other');
      default:
        if (KEYWORDS.has(text) || token.endOf(SOFT_KEYWORD, from) > from) return this.clause();
        return this.assignment();
    }
  }

  private import(): Node {
    const { token } = this;
    const tokens = [this.leaf('name')];
    const brackets = this.brackets;
    while (this.continues && token.text !== ';' && token.kind !== 'quote') {
      if (token.take('(')) this.brackets += 1;
      else if (token.take(')')) break;
      else tokens.push(this.leaf('name'));
    }
    this.brackets = brackets;
    return this.node('import', tokens[0]?.from ?? 0, tokens);
  }

  private definition(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    const parts: Node[] = [];
    if (token.kind === 'word') token.next();
    if (token.text === '[') this.bracket(']', parts);
    if (token.text === '(') this.bracket(')', parts);
    if (token.take('->')) parts.push(this.expression());
    if (!token.take(':')) this.fail();
    return this.node('other', from, parts);
  }

  private loop(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    let name = this.expression(POWER.comparison);
    while (token.take(',') && token.text !== 'in') name = this.expression(POWER.comparison);
    if (!token.take('in')) this.fail();
    const loop = this.node('loop', from, [name, ...this.expressions()]);
    token.take(':');
    return loop;
  }

  /** A keyword and its expressions: `return a, b`, `if a:`, `with a as b:`. */
  private clause(): Node {
    const { token } = this;
    const { from, text: keyword } = this.leaf('other');
    const parts: Node[] = [];
    while (this.continues && token.text !== ':' && token.text !== ';') {
      const value = this.expression();
      parts.push(keyword === 'with' && token.text === 'as' ? this.alias(value) : value);
      if (!this.continues || !/^(?:,|as|from|=)$/.test(token.text)) break;
      token.next();
    }
    if (!token.take(':')) this.expectEnd();
    return this.node('other', from, parts);
  }

  /** An assignment, or bare expressions. */
  private assignment(): Node {
    const { token } = this;
    const { from } = token;
    const targets: Node[] = [];
    const others: Node[] = [];
    let values = this.expressions();
    if (this.continues && token.take(':') && this.continues) others.push(this.expression());
    if (UPDATES.has(token.text)) {
      token.next();
      values = values.concat(this.expressions());
    }
    while (this.continues && token.take('=')) {
      for (const target of values) targets.push(target);
      values = this.expressions();
    }
    this.expectEnd();
    if (targets.length === 0) return this.node('other', from, values.concat(others));
    // Of `a = b, c`, the last value stands for the whole.
    const rest = this.node('other', from, others.concat(values.slice(0, -1)));
    return this.node('assignment', from, targets.concat(rest, values.slice(-1)));
  }

  private expressions(): Node[] {
    const { token } = this;
    const list = [this.expression()];
    while (token.take(',') && this.continues && token.text !== '=') list.push(this.expression());
    return list;
  }

  private expectEnd(): void {
    if (this.continues && this.token.text !== ';') this.fail();
  }
}

import { words } from '../../words.ts';
import { JavaScriptLiterals } from './javascript-literals.ts';
import type { Node, Program } from '../code/node.ts';
import { precedence } from '../code/parser.ts';
import { type Lexicon, Scanner } from '../code/scanner.ts';

const LEXICON: Lexicon = {
  comment: /(?:\/\/|#!).*|\/\*[^]*?(?:\*\/|$)/y,
  quote: /["'`]/y,
  word: /#?[a-z_$\xc0-\u1fff\u3040-\ufdff][\w$\xc0-\u1fff\u3040-\ufdff]*/iy,
  symbol: /\.\.\.|=>|\?\.(?!\d)|\+\+|--|[=!]==?|(?:\*\*|&&|\|\||\?\?|<<|>>>?|[-+*/%&|^<>])=?/y,
};
const OPERATORS = precedence(
  '= => += -= *= /= %= **= &= |= ^= &&= ||= ??= <<= >>= >>>= ?',
  '|| ??',
  '&&',
  '| ^ &',
  '== != === !==',
  '< > <= >= in of instanceof as satisfies',
  '<< >> >>>',
  '+ -',
  '* / % **',
);
const POWER = { assignment: 1, prefix: 9 };

const PREFIXES = words('! - + ~ ++ -- typeof void delete');
/** These are neither values nor callees. */
const KEYWORDS = words('return throw yield case default else do try finally export async ...');
const HEADS = words('if for while switch catch with');
const TYPE_ARGUMENTS =
  /<(?:[\w\s,.[\]<>{}:;|&?]|'[\w -]*'|"[\w -]*"|\([\w :,?]*\) =>){1,200}>(?=\()/y;
const TYPE_ANNOTATION = /:[^=;()`\n]{1,200}(?==[^>])/y;
const RETURN_TYPE = /: ?[\w.]+[\w<>[\]|, .]{0,100}\{/y;
const ELEMENT = /<(?:>|[A-Za-z][\w.:-]*(?:\s(?!extends )|\/>|>(?!\()))/y;

/** TypeScript and JSX are read too. */
export function parseJavaScript(source: string): Program {
  return new JavaScriptParser(new Scanner(source, LEXICON)).parse();
}

/** A block is read like an object, and a keyword like a statement of its own. */
class JavaScriptParser extends JavaScriptLiterals {
  private readonly hasElements = /<\/[\w>]|\/>/.test(this.token.source);

  protected statement(): Node {
    return this.item('}');
  }

  protected item(closer: string): Node {
    const { token } = this;
    const { text, from } = token;
    if (text === '{' && closer === '}') return this.node('other', from, this.bracket('}'));
    if (text === 'const' || text === 'let' || text === 'var') return this.declaration();
    const key = this.keywordOrExpression();
    return token.take(':') ? this.node('pair', from, [key, this.keywordOrExpression()]) : key;
  }

  private keywordOrExpression(): Node {
    return KEYWORDS.has(this.token.text) ? this.leaf('other') : this.expression();
  }

  protected bindingPower(): number {
    return OPERATORS.get(this.token.text) ?? 0;
  }

  protected infix(left: Node, power: number): Node {
    if (power > POWER.assignment) return this.binary(left, power);
    const operator = this.leaf('other').text;
    if (operator === '=>') return this.node('other', left.from, [asParameters(left), this.body()]);
    const parts = [left, this.expression()];
    if (operator !== '?')
      return this.node(operator === '=' ? 'assignment' : 'other', left.from, parts);
    if (this.token.take(':')) parts.push(this.expression());
    return this.node('first', left.from, parts);
  }

  protected operand(): Node {
    const { token } = this;
    const { text, from } = token;
    if (text === 'await')
      return this.node('first', this.leaf('other').from, [this.expression(POWER.prefix)]);
    if (PREFIXES.has(text))
      return this.node('other', this.leaf('other').from, [this.expression(POWER.prefix)]);
    if (text === 'class') return this.class();
    if (text === 'import') return this.import();
    if (HEADS.has(text)) return this.head();
    if (token.take('async') && token.text === ':') return this.node('name', from, [], text);
    return this.postfixes(this.atom(), from);
  }

  /** `from` is where the first call starts, which is before its callee after `new`. */
  private postfixes(start: Node, from: number): Node {
    const { token } = this;
    for (let node = start; ;) {
      if (token.text === '<') this.skip(TYPE_ARGUMENTS);
      const optional = token.take('?.');
      if (token.text === '(') node = this.call(node, from);
      else if (token.text === '[') node = this.node('index', from, this.bracket(']', [node]));
      else if (token.text === '`') node = this.node('tagged', from, [node, this.string()]);
      else if (optional || token.take('.')) node = this.member(node);
      else if (!token.startsLine && /^(?:!|\+\+|--)$/.test(token.text)) token.next();
      else return node;
    }
  }

  private call(callee: Node, from: number): Node {
    const { token } = this;
    const call = this.node('call', from, this.bracket(')', [callee]));
    const hasBody = token.text === '{' && !token.startsLine;
    const isTyped =
      call.children.length > 1
        ? call.children.some(isPair)
        : token.endOf(RETURN_TYPE, token.from) > token.from;
    const definesMethod = callee.type === 'name' && (hasBody || isTyped);
    return definesMethod ? asParameters(call) : call;
  }

  private atom(): Node {
    const { token } = this;
    token.take('new');
    const { kind, text, from } = token;
    if (kind === 'quote') return this.string();
    if (kind === 'number' || text === 'true' || text === 'false') return this.leaf('literal');
    if (text === 'function') return this.function();
    if (kind === 'word') return this.leaf(text === 'null' ? 'other' : 'name');
    if (text === '(') return this.node('first', from, this.bracket(')'));
    if (text === '[') return this.node('list', from, this.bracket(']'));
    if (text === '{') return this.node('map', from, this.bracket('}'));
    if (text.startsWith('/')) return this.pattern();
    if (this.hasElements && token.endOf(ELEMENT, from) > from) return this.element();
    return this.node('other', from);
  }

  /** What follows `=>`. */
  private body(): Node {
    const { text, from } = this.token;
    return text === '{' ? this.node('other', from, this.bracket('}')) : this.expression();
  }

  private function(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    token.take('*');
    if (token.kind === 'word') token.next();
    this.skip(TYPE_ARGUMENTS);
    const parts = token.text === '(' ? this.bracket(')').map(withoutBinding) : [];
    return this.node('other', from, token.text === '{' ? this.bracket('}', parts) : parts);
  }

  /** A parent that is a call must not be taken for a method, though a brace follows it. */
  private class(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    if (token.kind === 'word' && token.text !== 'extends') token.next();
    if (!token.take('extends') || token.kind !== 'word') return this.node('other', from);
    const parent = this.leaf('name');
    if (token.text !== '(') return this.postfixes(parent, parent.from);
    return this.node('call', parent.from, this.bracket(')', [parent]));
  }

  /** `if (…)` and its like, after which a slash starts a pattern. */
  private head(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    token.take('await');
    const parts = token.text === '(' ? this.bracket(')') : [];
    if (token.text === '/') parts.push(this.expression());
    return this.node('other', from, parts);
  }

  private declaration(): Node {
    const { token } = this;
    const { from } = this.leaf('other');
    if (token.kind !== 'word' && token.text !== '{' && token.text !== '[')
      return this.node('other', from);
    const target = this.atom();
    this.skip(TYPE_ANNOTATION);
    if (!token.take('=')) return target;
    return this.node('assignment', from, [target, this.expression()]);
  }

  private import(): Node {
    const { token } = this;
    const keyword = this.leaf('name');
    if (token.text === '(' || token.text === '.') return this.postfixes(keyword, keyword.from);
    const tokens: Node[] = [];
    while (token.kind === 'word' || /^[{},*]$/.test(token.text)) tokens.push(this.leaf('name'));
    if (token.kind !== 'quote') return this.node('other', keyword.from);
    return this.node('import', keyword.from, [...tokens, this.string()]);
  }

  private skip(pattern: RegExp): void {
    const { token } = this;
    const end = token.endOf(pattern, token.from);
    if (end > token.from) token.resumeAt(end);
  }
}

function isPair({ type }: Node): boolean {
  return type === 'pair';
}

/** What was read as a call or a group has turned out to be a list of parameters. */
function asParameters(node: Node): Node {
  return { ...node, type: 'other', children: node.children.map(withoutBinding) };
}

/** A parameter's default is not its value. */
function withoutBinding(node: Node): Node {
  return node.type === 'assignment' ? { ...node, type: 'other' } : node;
}

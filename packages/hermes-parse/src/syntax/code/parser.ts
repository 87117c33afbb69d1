import { LIMITS, PastLimit } from '../../limits.ts';
import type { Node, NodeType, Program } from './node.ts';
import type { Scanner } from './scanner.ts';

const NO_CHILDREN: readonly Node[] = [];

/** Binary operators by how tightly they bind, from rows that go from loose to tight. */
export function precedence(...rows: string[]): ReadonlyMap<string, number> {
  return new Map(rows.flatMap((row, at) => row.split(' ').map((name) => [name, at + 1])));
}

function isCloser(text: string): boolean {
  return text === ')' || text === ']' || text === '}';
}

/**
 * What Python and JavaScript share: brackets, operators, members and calls. Samples are often
 * fragments, so any text is accepted. Nothing is read twice, which keeps the time linear.
 */
export abstract class Parser {
  /** How many brackets are open. */
  protected brackets = 0;
  private depth = 0;
  private errorAt: number | undefined;

  constructor(protected readonly token: Scanner) {}

  /** Throws a `RangeError` for code that nests too deeply. */
  parse(): Program {
    const { token } = this;
    const statements: Node[] = [];
    while (token.kind !== 'end') {
      if (isCloser(token.text)) this.fail();
      if (isCloser(token.text) || token.text === ';' || token.text === ',') token.next();
      else statements.push(this.advancing(token.from, this.statement()));
    }
    return { statements, comments: token.comments, errorAt: this.errorAt };
  }

  protected abstract statement(): Node;
  /** What stands between the commas of a bracket. */
  protected abstract item(closer: string): Node;
  protected abstract operand(): Node;
  /** How tightly the token binds as a binary operator; 0 if it is none. */
  protected abstract bindingPower(): number;
  /** Reads the operator and what follows it. */
  protected abstract infix(left: Node, power: number): Node;

  /** Reads operators for as long as they bind more tightly than `floor`. */
  protected expression(floor = 0): Node {
    this.descend();
    let left = this.operand();
    for (let power = this.bindingPower(); power > floor; power = this.bindingPower()) {
      left = this.infix(left, power);
    }
    this.ascend();
    return left;
  }

  protected binary(left: Node, power: number): Node {
    const operator = this.token.text;
    this.token.next();
    return this.node('binary', left.from, [left, this.expression(power)], operator);
  }

  /** Reads the name after a dot. */
  protected member(owner: Node): Node {
    const { text, kind } = this.token;
    if (kind === 'word') this.token.next();
    return this.node('member', owner.from, [owner], kind === 'word' ? text : '');
  }

  /** Reads from an opening bracket to its closer, and adds the items to `items`. */
  protected bracket(closer: string, items: Node[] = []): Node[] {
    this.token.next();
    this.itemsUntil(closer, items);
    this.token.take(closer);
    return items;
  }

  /** Stops on the closer, since what follows it may not be code. */
  protected itemsUntil(closer: string, items: Node[] = []): Node[] {
    const { token } = this;
    this.brackets += 1;
    this.descend();
    while (token.kind !== 'end' && !isCloser(token.text)) {
      if (token.text === ',' || token.text === ';') token.next();
      else items.push(this.advancing(token.from, this.item(closer)));
    }
    if (token.text !== closer) this.fail();
    this.ascend();
    this.brackets -= 1;
    return items;
  }

  /** The current token as a node. */
  protected leaf(type: NodeType): Node {
    const { from, to, text } = this.token;
    this.token.next();
    return { type, from, to, text, children: NO_CHILDREN };
  }

  /** A node that ends with the last token read. */
  protected node(type: NodeType, from: number, children = NO_CHILDREN, text = ''): Node {
    return { type, from, to: Math.max(from, this.token.previousEnd), text, children };
  }

  protected fail(at = this.token.from): void {
    this.errorAt ??= at;
  }

  protected descend(): void {
    if (++this.depth > LIMITS.codeDepth) throw new PastLimit(LIMITS.codeDepth, 'levels');
  }

  protected ascend(): void {
    this.depth -= 1;
  }

  /** Steps over a token with which nothing could start. */
  private advancing(from: number, node: Node): Node {
    if (this.token.from === from) this.token.next();
    return node;
  }
}

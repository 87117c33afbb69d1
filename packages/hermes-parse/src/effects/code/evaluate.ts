import type { SyntaxNode } from '@lezer/common';
import { FRESH_TEMPORARY_PATH } from '../judge/files.ts';
import { type Call, importedValue, UNKNOWN, type Value } from './value.ts';

/** Bounds the work per expression, so that long chains and deep nesting stay linear. */
const MAX_DEPTH = 10;
const MAX_ORIGIN = 12;

const PUNCTUATION = /^(?:[()[\]{},.*]|\?\.|\*\*|await|new|Comment|LineComment|BlockComment)$/;
const TEMPORARY =
  /^(?:mkdtemp(?:Sync)?|mkstemp|mktemp|gettempdir|tmpdir|(?:Named)?Temporary(?:File|Directory))$/;
/** Calls whose result reads like their arguments, joined as a path. */
const PATH_LIKE =
  /^(?:Path|str|String|URL|Request|join|urljoin|resolve|expanduser|abspath|dedent|split)$/;
/** Methods whose result reads like the text that they are called on. */
const TEXT_LIKE =
  /^(?:format|strip|rstrip|trim|encode|replace|resolve|expanduser|toString|split|with_suffix)$/;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '\n': '' };

export function childrenOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function operandsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  return childrenOf(node).filter((child) => !PUNCTUATION.test(child.name));
}

/** Evaluates Python and JavaScript expressions, whose Lezer trees are nearly alike. */
export class Evaluator {
  constructor(
    private readonly source: string,
    private readonly names: ReadonlyMap<string, Value>,
  ) {}

  textOf(node: SyntaxNode): string {
    return this.source.slice(node.from, node.to);
  }

  value(node: SyntaxNode | null | undefined, depth = 0): Value {
    if (!node || depth > MAX_DEPTH) return UNKNOWN;
    const of = (child?: SyntaxNode | null): Value => this.value(child, depth + 1);
    switch (node.name) {
      case 'VariableName':
      case 'this':
        return this.named(this.textOf(node));
      case 'Number':
      case 'Boolean':
      case 'BooleanLiteral':
        return { text: this.textOf(node) };
      case 'String':
      case 'FormatString':
      case 'TemplateString':
        return { text: this.string(node, depth) };
      case 'ContinuedString':
        return {
          text: operandsOf(node)
            .map((part) => of(part).text)
            .join(''),
        };
      case 'AwaitExpression':
      case 'ParenthesizedExpression':
      case 'ConditionalExpression':
        return of(operandsOf(node)[0]);
      case 'BinaryExpression':
        return this.binary(node, depth);
      case 'ArrayExpression':
      case 'TupleExpression':
        return { ...UNKNOWN, items: operandsOf(node).map(of) };
      case 'DictionaryExpression':
      case 'ObjectExpression':
        return { ...UNKNOWN, fields: this.fields(node, depth) };
      case 'MemberExpression':
        return this.member(node, depth);
      case 'CallExpression':
      case 'NewExpression':
        return resultOf(this.call(node, depth));
      default:
        return UNKNOWN;
    }
  }

  callee(node: SyntaxNode, depth = 0): Value {
    return this.value(
      node.name === 'NewExpression' ? node.firstChild?.nextSibling : node.firstChild,
      depth + 1,
    );
  }

  /** The arguments are evaluated on first use: most calls are dismissed by their name. */
  call(node: SyntaxNode, depth = 0): Call {
    let evaluated: Omit<Call, 'callee'> | undefined;
    const evaluate = (): Omit<Call, 'callee'> => (evaluated ??= this.arguments(node, depth));
    return {
      callee: this.callee(node, depth),
      get args() {
        return evaluate().args;
      },
      get options() {
        return evaluate().options;
      },
    };
  }

  private arguments(call: SyntaxNode, depth: number): Omit<Call, 'callee'> {
    const args: Value[] = [];
    const options = new Map<string, Value>();
    const nodes = operandsOf(call.getChild('ArgList'));
    nodes.forEach((node, at) => {
      if (node.name === 'AssignOp' || nodes[at + 1]?.name === 'AssignOp') return;
      const value = this.value(node, depth + 1);
      const keyword = nodes[at - 1]?.name === 'AssignOp' && nodes[at - 2];
      if (keyword) options.set(this.textOf(keyword), value);
      else args.push(value);
    });
    return { args, options: options.size > 0 ? options : (args.at(-1)?.fields ?? options) };
  }

  private named(name: string): Value {
    return this.names.get(name) ?? { text: `$${name}`, origin: [name] };
  }

  private member(node: SyntaxNode, depth: number): Value {
    const bound = node.to - node.from < 80 && this.names.get(this.textOf(node));
    if (bound) return bound;
    const owner = this.value(node.firstChild, depth + 1);
    const last = node.lastChild;
    const key = last?.name === 'PropertyName' ? this.textOf(last) : this.subscript(node, depth);
    const field = owner.fields?.get(key);
    if (field) return field;
    const origin = [...(owner.origin ?? ['']).slice(0, MAX_ORIGIN), key];
    // A method keeps its owner's text, so that `path.unlink()` still tells which path.
    const text = /^(?:env|environ)$/.test(origin.at(-2) ?? '') ? `$${key}` : owner.text;
    return { text, origin, imported: owner.imported ?? false };
  }

  subscript(member: SyntaxNode, depth = 0): string {
    const key = operandsOf(member.getChild('Subscript') ?? member).at(-1);
    return this.value(key, depth + 1).text;
  }

  private binary(node: SyntaxNode, depth: number): Value {
    const [left, operator, right] = operandsOf(node);
    const [a, b] = [this.value(left, depth + 1), this.value(right, depth + 1)];
    switch (operator && this.textOf(operator)) {
      case '+':
        return a.items
          ? { ...a, items: [...a.items, ...(b.items ?? [b])].slice(0, 200) }
          : { text: a.text + b.text };
      case '/':
        return { text: `${a.text}/${b.text}` };
      case 'or':
      case '||':
      case '??':
        return a.text.startsWith('$') && !b.text.startsWith('$') && b.text !== '' ? b : a;
      default:
        return { text: a.text };
    }
  }

  private fields(node: SyntaxNode, depth: number): Map<string, Value> {
    const fields = new Map<string, Value>();
    const parts = operandsOf(node).flatMap((part) =>
      part.name === 'Property' ? childrenOf(part) : [part],
    );
    parts.forEach((part, at) => {
      const isPair = parts[at + 1]?.name === ':';
      if (part.name !== 'PropertyDefinition' && !isPair) return;
      const key = part.name === 'String' ? this.string(part, depth) : this.textOf(part);
      fields.set(key, isPair ? this.value(parts[at + 2], depth + 1) : this.named(key));
    });
    return fields;
  }

  private string(node: SyntaxNode, depth: number): string {
    const [opening = '', prefix = '', quote = ''] =
      /^([a-z]{0,2})("""|'''|["'`])/i.exec(this.source.slice(node.from, node.from + 5)) ?? [];
    const literal = (from: number, to: number): string => {
      const text = this.source.slice(from, to);
      if (/r/i.test(prefix)) return text;
      return text.replace(/\\([nt\n\\"'`])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
    };
    let text = '';
    let from = node.from + opening.length;
    for (const hole of childrenOf(node)) {
      if (hole.name !== 'FormatReplacement' && hole.name !== 'Interpolation') continue;
      text += literal(from, hole.from) + this.value(hole.firstChild?.nextSibling, depth + 1).text;
      from = hole.to;
    }
    return text + literal(from, node.to - quote.length);
  }
}

function resultOf(call: Call): Value {
  const { callee } = call;
  const name = callee.origin?.at(-1) ?? '';
  if (name === 'require') return javaScriptModule(call.args[0]?.text ?? '');
  if (name === '__import__' || name === 'import_module')
    return importedValue(call.args[0]?.text ?? '');
  if (name === 'promisify') return call.args[0] ?? UNKNOWN;
  if (TEMPORARY.test(name)) return { ...callee, text: FRESH_TEMPORARY_PATH };
  if (readsEnvironment(callee)) return { text: call.args[1]?.text || `$${call.args[0]?.text}` };
  if (TEXT_LIKE.test(name) && !callee.imported) return callee;
  if (PATH_LIKE.test(name) && call.args.length > 0) {
    return { ...callee, text: call.args.map((arg) => arg.text).join('/') };
  }
  return callee.imported ? callee : { ...callee, text: `$${name}` };
}

export function readsEnvironment({ origin = [] }: Value): boolean {
  return /(?:^|\.)(?:getenv|(?:environ|Deno\.env)\.(?:get|setdefault|pop))$/.test(
    origin.slice(-3).join('.'),
  );
}

/** `node:fs/promises` is `fs`, and `@scope/name/part` is `@scope/name`. */
export function javaScriptModule(specifier: string): Value {
  return importedValue(/^(?:node:|npm:)?((?:@[^/]*\/)?[^/]*)/.exec(specifier)?.[1] ?? '');
}

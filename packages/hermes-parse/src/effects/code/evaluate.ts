import { LIMITS } from '../../limits.ts';
import { FRESH_TEMPORARY_PATH } from '../judge/files.ts';
import type { Allowance } from '../scan/allowance.ts';
import type { Node } from '../../syntax/code/node.ts';
import { type Call, importedValue, UNKNOWN, type Value } from './value.ts';

/** Bounds the work per expression, so that long chains and deep nesting stay linear. */
const MAX_DEPTH = 10;
const MAX_ORIGIN = 12;

const TEMPORARY =
  /^(?:mkdtemp(?:Sync)?|mkstemp|mktemp|gettempdir|tmpdir|(?:Named)?Temporary(?:File|Directory))$/;
/** Calls whose result reads like their arguments, joined as a path. */
const PATH_LIKE =
  /^(?:Path|str|String|URL|Request|join|urljoin|resolve|expanduser|abspath|dedent|split)$/;
/** Methods whose result reads like the text that they are called on. */
const TEXT_LIKE =
  /^(?:format|strip|rstrip|trim|encode|replace|resolve|expanduser|toString|split|with_suffix)$/;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '\n': '' };

/** Evaluates Python and JavaScript expressions. */
export class Evaluator {
  constructor(
    private readonly source: string,
    private readonly names: ReadonlyMap<string, Value>,
    private readonly allowance: Allowance,
  ) {}

  textOf(node: Node): string {
    return this.source.slice(node.from, node.to);
  }

  value(node: Node | undefined, depth = 0): Value {
    if (!node || depth > MAX_DEPTH) return UNKNOWN;
    switch (node.type) {
      case 'name':
        return this.named(node.text);
      case 'literal':
        return { text: node.text };
      case 'string':
        return { text: this.string(node, depth) };
      case 'strings':
        return { text: node.children.map((part) => this.value(part, depth + 1).text).join('') };
      case 'first':
      case 'hole':
        return this.value(node.children[0], depth + 1);
      case 'binary':
        return this.binary(node, depth);
      case 'list':
        return {
          text: UNKNOWN.text,
          items: node.children.map((item) => this.value(item, depth + 1)),
        };
      case 'map':
        return { text: UNKNOWN.text, fields: this.fields(node.children, depth) };
      case 'member':
      case 'index':
        return this.member(node, depth);
      case 'call':
        return resultOf(this.call(node, depth));
      default:
        return UNKNOWN;
    }
  }

  call(node: Node, depth = 0): Call {
    const callee = this.value(node.children[0], depth + 1);
    return new LazyCall(callee, node, () => this.arguments(node, depth));
  }

  private arguments({ children }: Node, depth: number): Arguments {
    const args = children
      .filter((node, at) => at > 0 && node.type !== 'pair')
      .map((node) => this.value(node, depth + 1));
    const options = this.fields(
      children.filter(({ type }) => type === 'pair'),
      depth,
    );
    for (const value of [...args, ...options.values()]) this.payFor(value);
    return { args, options: options.size > 0 ? options : (args.at(-1)?.fields ?? options) };
  }

  /** Names can make a value far larger than its source, and a judge may read all of it. */
  private payFor({ text, items, fields }: Value): void {
    this.allowance.spend(text.length + 1);
    items?.forEach((item) => this.payFor(item));
    fields?.forEach((field) => this.payFor(field));
  }

  private named(name: string): Value {
    const value = this.names.get(name) ?? { text: `$${name}`, origin: [name] };
    // A long text may be copied at each mention.
    if (value.text.length > LIMITS.variableGrowth) this.allowance.spend(value.text.length);
    return value;
  }

  private member(node: Node, depth: number): Value {
    const bound = node.to - node.from < 80 && this.names.get(this.textOf(node));
    if (bound) return bound;
    const owner = this.value(node.children[0], depth + 1);
    const key = node.type === 'member' ? node.text : this.subscript(node, depth);
    const field = owner.fields?.get(key);
    if (field) return field;
    const origin = owner.origin?.slice(0, MAX_ORIGIN) ?? [''];
    const isVariable = origin.at(-1) === 'env' || origin.at(-1) === 'environ';
    origin.push(key);
    // A method keeps its owner's text, so that `path.unlink()` still tells which path.
    return { text: isVariable ? `$${key}` : owner.text, origin, imported: owner.imported ?? false };
  }

  private subscript({ children }: Node, depth: number): string {
    return this.value(children.length > 1 ? children.at(-1) : undefined, depth + 1).text;
  }

  private binary({ text: operator, children }: Node, depth: number): Value {
    const a = this.value(children[0], depth + 1);
    const b = this.value(children[1], depth + 1);
    switch (operator) {
      case '+':
        if (!a.items) return { text: a.text + b.text };
        this.allowance.spend(a.items.length + (b.items?.length ?? 1));
        return { ...a, items: [...a.items, ...(b.items ?? [b])] };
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

  /** The pairs among these nodes, and the names that are short for one, as in `{ url }`. */
  private fields(nodes: readonly Node[], depth: number): Map<string, Value> {
    const fields = new Map<string, Value>();
    for (const node of nodes) {
      if (node.type === 'name') fields.set(node.text, this.named(node.text));
      const key = node.type === 'pair' && node.children[0];
      if (!key) continue;
      const name = key.type === 'string' ? this.string(key, depth) : this.textOf(key);
      fields.set(name, this.value(node.children[1], depth + 1));
    }
    return fields;
  }

  private string(node: Node, depth: number): string {
    const opening = node.text;
    const isRaw = opening.length > 1 && /r/i.test(opening);
    let text = '';
    let from = node.from + opening.length;
    for (const hole of node.children) {
      text += this.literal(from, hole.from, isRaw) + this.value(hole, depth).text;
      from = hole.to;
    }
    this.allowance.spend(text.length);
    const quote = opening.endsWith('"""') || opening.endsWith("'''") ? 3 : 1;
    return text + this.literal(from, node.to - quote, isRaw);
  }

  private literal(from: number, to: number, isRaw: boolean): string {
    const text = this.source.slice(from, to);
    if (isRaw || !text.includes('\\')) return text;
    return text.replace(/\\([nt\n\\"'`])/g, (_, escaped: string) => ESCAPES[escaped] ?? escaped);
  }
}

type Arguments = Pick<Call, 'args' | 'options'>;

/** The arguments are evaluated on first use: most calls are dismissed by their name. */
class LazyCall implements Call {
  private evaluated: Arguments | undefined;

  constructor(
    readonly callee: Value,
    private readonly node: Node,
    private readonly evaluate: () => Arguments,
  ) {}

  get keywords(): Call['keywords'] {
    const names = [];
    for (const { type, children } of this.node.children) {
      if (type === 'pair') names.push(children[0]?.text ?? '');
    }
    return names;
  }

  get args(): Call['args'] {
    return (this.evaluated ??= this.evaluate()).args;
  }

  get options(): Call['options'] {
    return (this.evaluated ??= this.evaluate()).options;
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
  if (!/(?:getenv|get|setdefault|pop)$/.test(origin.at(-1) ?? '')) return false;
  return /(?:^|\.)(?:getenv|(?:environ|Deno\.env)\.(?:get|setdefault|pop))$/.test(
    origin.slice(-3).join('.'),
  );
}

/** `node:fs/promises` is `fs`, and `@scope/name/part` is `@scope/name`. */
export function javaScriptModule(specifier: string): Value {
  return importedValue(/^(?:node:|npm:)?((?:@[^/]*\/)?[^/]*)/.exec(specifier)?.[1] ?? '');
}

import { LIMITS } from '../../../limits.ts';
import type { SyntaxNode } from '@lezer/common';
import type { Binding, PythonModule, Step } from './module.ts';
import type { PythonPackage } from './package.ts';
import { clausesOf, isSequence, partsOf, scopeOf, unquoted } from './syntax.ts';
import {
  argumentOf,
  calledName,
  type Expression,
  resolvedTexts,
  UNRESOLVED,
  type ResolvedValue,
} from './value.ts';

// These keep generated or hostile code from multiplying the work.
const MAX_DEPTH = 40;
const MAX_TEXT = 1000;
/** One more than the limit, so that `capped` sees that there were more. */
const KEPT = LIMITS.pythonValues + 1;

/** Calls whose result, for our purposes, is their first argument. */
const TRANSPARENT = /^(?:list|tuple|set|frozenset|sorted|reversed|str|vars|reload)$/;

/**
 * Follows names through assignments, loops, parameters and imports to all that they may hold. It
 * ignores the order of statements and their conditions, so it errs towards too many values.
 */
export class Resolver {
  readonly #known = new Map<string, ResolvedValue[]>();
  #depth = 0;

  constructor(readonly code: PythonPackage) {}

  valuesOf(expression: Expression | undefined): ResolvedValue[] {
    if (!expression) return [UNRESOLVED];
    const { module, node } = expression;
    return this.#once(`${module.file} ${node.name} ${node.from} ${node.to}`, () =>
      this.#evaluate(expression),
    );
  }

  /** An attribute of an object or a module, or the entry of a dictionary. */
  member(owners: readonly ResolvedValue[], name: string): ResolvedValue[] {
    const found = owners.flatMap((owner): ResolvedValue[] => {
      if (owner.kind === 'syntax') return this.#memberOfSyntax(owner, name);
      if (owner.kind !== 'imported') return [];
      if (name === '__dict__') return [owner];
      return this.#imported(owner.path === 'sys.modules' ? name : `${owner.path}.${name}`);
    });
    return found.length > 0 ? capped(found) : [{ kind: 'unknown', attribute: name }];
  }

  /** What a loop over these would yield, or with a position what unpacking would. */
  unpack(values: readonly ResolvedValue[], step: Step): ResolvedValue[] {
    return values
      .flatMap((value) => {
        const items = this.#itemsOf(value);
        return (step === 'item' ? items?.flat() : items?.[step]) ?? [UNRESOLVED];
      })
      .slice(0, KEPT);
  }

  /** Works a thing out once. One that is met on the way to itself adds nothing. */
  #once(key: string, work: () => ResolvedValue[]): ResolvedValue[] {
    const known = this.#known.get(key);
    if (known) return known;
    if (this.#depth > MAX_DEPTH) return [UNRESOLVED];
    this.#known.set(key, []);
    this.#depth++;
    const values = capped(work());
    this.#depth--;
    this.#known.set(key, values);
    return values;
  }

  #evaluate({ module, node }: Expression): ResolvedValue[] {
    const of = (part: SyntaxNode | undefined): ResolvedValue[] =>
      this.valuesOf(part && { module, node: part });
    const parts = partsOf(node);
    switch (node.name) {
      case 'String':
        return [{ kind: 'text', text: unquoted(module.textOf(node)) }];
      case 'ContinuedString':
        return joined(parts.map(of));
      case 'FormatString':
        return this.#formatted({ module, node });
      case 'None':
        return [];
      case 'VariableName':
        return this.#bound(module, module.textOf(node), module.lookUp(node));
      case 'ParenthesizedExpression':
      case 'AwaitExpression':
        return of(parts.at(-1));
      case 'ConditionalExpression':
        return [...of(parts[0]), ...of(parts.at(-1))];
      case 'BinaryExpression': {
        const sides = [of(parts[0]), of(parts.at(-1))];
        const operator = module.textOf(parts[1]);
        if (operator === '+') return joined(sides);
        return operator === 'or' ? sides.flat() : [UNRESOLVED];
      }
      case 'MemberExpression':
        return this.#members(of(parts[0]), this.attributeNames({ module, node }));
      case 'CallExpression':
        return this.#result({ module, node });
      default:
        return [{ kind: 'syntax', module, node }];
    }
  }

  /** The `b` of `a.b` or `a["b"]`. Empty where it is known only at run time. */
  attributeNames({ module, node }: Expression): string[] {
    const last = partsOf(node).at(-1);
    if (last?.name === 'PropertyName') return [module.textOf(last)];
    const key = last?.name === 'Subscript' ? partsOf(last)[0] : last;
    return resolvedTexts(this.valuesOf(key && { module, node: key }));
  }

  #members(owners: readonly ResolvedValue[], names: readonly string[]): ResolvedValue[] {
    return names.length === 0 ? [UNRESOLVED] : names.flatMap((name) => this.member(owners, name));
  }

  #bound(module: PythonModule, name: string, bindings: readonly Binding[]): ResolvedValue[] {
    if (bindings.length === 0) return [{ kind: 'imported', path: `builtins.${name}` }];
    return bindings.slice(0, KEPT).flatMap((binding): ResolvedValue[] => {
      if (binding.kind === 'import') return this.#imported(binding.path);
      if (binding.kind === 'value') {
        const whole = this.valuesOf({ module, node: binding.node });
        return binding.steps.reduce(
          (values: ResolvedValue[], step) => this.unpack(values, step),
          whole,
        );
      }
      const calls = binding.position < 0 ? [] : this.code.callsTo(binding.owner);
      const passed = calls
        .slice(0, KEPT)
        .flatMap((call) => this.valuesOf(argumentOf(call, binding.position, name)));
      return calls.length > 0 ? passed : [UNRESOLVED];
    });
  }

  #imported(path: string): ResolvedValue[] {
    if (path.length > MAX_TEXT) return [UNRESOLVED];
    const own = this.code.find(path);
    const bindings = own?.module.boundIn(null, own.name) ?? [];
    if (!own || bindings.length === 0) return [{ kind: 'imported', path }];
    return this.#once(path, () => this.#bound(own.module, own.name, bindings));
  }

  #formatted({ module, node }: Expression): ResolvedValue[] {
    const fields = node.getChildren('FormatReplacement');
    let rest = unquoted(module.textOf(node));
    const pieces = fields.flatMap((field): ResolvedValue[][] => {
      const written = module.textOf(field);
      const text = rest.slice(0, rest.indexOf(written));
      rest = rest.slice(text.length + written.length);
      const [inner] = partsOf(field);
      return [[{ kind: 'text', text }], this.valuesOf(inner && { module, node: inner })];
    });
    return joined([...pieces, [{ kind: 'text', text: rest }]]);
  }

  #result(call: Expression): ResolvedValue[] {
    const { module, node } = call;
    const name = calledName(call);
    const argument = (position: number): ResolvedValue[] =>
      this.valuesOf(argumentOf(call, position));
    const receiver = (): ResolvedValue[] => {
      const owner = node.firstChild?.firstChild;
      return this.valuesOf(owner ? { module, node: owner } : undefined);
    };
    if (TRANSPARENT.test(name)) return argument(0);
    if (name === 'getattr') return this.#members(argument(0), resolvedTexts(argument(1)));
    if (name === 'get') return this.#members(receiver(), resolvedTexts(argument(0)));
    if (name === 'import_module' || name === '__import__') {
      const isTopLevel = name === '__import__' && !argumentOf(call, 3, 'fromlist');
      return resolvedTexts(argument(0)).flatMap((path) =>
        this.#imported(isTopLevel ? path.replace(/\..*/, '') : path),
      );
    }
    if (name === 'items' || name === 'keys' || name === 'values') {
      return receiver().map((value) => this.#viewOf(value, name));
    }
    const returned = this.#callees(call).flatMap((callee) =>
      callee.node.name === 'FunctionDefinition' ? this.#returned(callee) : [],
    );
    return returned.length > 0 ? returned : [{ kind: 'syntax', ...call }];
  }

  #callees({ module, node }: Expression): Expression[] {
    const values = this.valuesOf(node.firstChild ? { module, node: node.firstChild } : undefined);
    return values.filter((value) => value.kind === 'syntax');
  }

  #returned({ module, node }: Expression): ResolvedValue[] {
    return this.#once(`${module.file} returns ${node.from}`, () =>
      module.returns.flatMap((statement) => {
        if (statement.from < node.from || statement.to > node.to) return [];
        const value = scopeOf(statement)?.from === node.from && partsOf(statement)[1];
        return value ? this.valuesOf({ module, node: value }) : [];
      }),
    );
  }

  #memberOfSyntax(owner: Expression, name: string): ResolvedValue[] {
    const { module, node } = owner;
    if (node.name === 'ClassDefinition') {
      // A property stands for what it returns.
      return this.#bound(module, name, module.boundIn(node, name)).flatMap((value) => {
        if (value.kind === 'imported' && value.path === `builtins.${name}`) return [];
        const isFunction = value.kind === 'syntax' && value.node.name === 'FunctionDefinition';
        return isFunction ? this.#returned(value) : [value];
      });
    }
    if (node.name !== 'CallExpression') {
      const entries = this.#entriesOf(owner) ?? [];
      return entries.flatMap(([keys, values]) =>
        resolvedTexts(keys).includes(name) ? values : [],
      );
    }
    const given = argumentOf(owner, undefined, name);
    if (given) return this.valuesOf(given);
    return this.#callees(owner).flatMap((callee) =>
      callee.node.name === 'ClassDefinition' ? this.#memberOfSyntax(callee, name) : [],
    );
  }

  #entriesOf({
    module,
    node,
  }: Expression): [keys: ResolvedValue[], values: ResolvedValue[]][] | undefined {
    if (node.name !== 'DictionaryExpression') return undefined;
    return clausesOf(node).map(([key, , value]) => [
      this.valuesOf(key && value && { module, node: key }),
      this.valuesOf(value && { module, node: value }),
    ]);
  }

  #viewOf(dictionary: ResolvedValue, view: 'items' | 'keys' | 'values'): ResolvedValue {
    const entries = dictionary.kind === 'syntax' ? this.#entriesOf(dictionary) : undefined;
    const items = entries?.map((entry): ResolvedValue[] =>
      view === 'items' ? [{ kind: 'sequence', items: entry }] : entry[view === 'keys' ? 0 : 1],
    );
    return items ? { kind: 'sequence', items } : UNRESOLVED;
  }

  #itemsOf(value: ResolvedValue): ResolvedValue[][] | undefined {
    if (value.kind === 'sequence') return value.items;
    if (value.kind !== 'syntax') return undefined;
    if (!isSequence(value.node)) return this.#entriesOf(value)?.map(([keys]) => keys);
    return partsOf(value.node).map((node) => this.valuesOf({ module: value.module, node }));
  }
}

/** Every way to join one text of each piece. */
function joined(pieces: readonly ResolvedValue[][]): ResolvedValue[] {
  return pieces.reduce((heads, tails) =>
    heads
      .flatMap((head) =>
        tails.map((tail): ResolvedValue => {
          const text = head.kind === 'text' && tail.kind === 'text' && head.text + tail.text;
          return text !== false && text.length <= MAX_TEXT ? { kind: 'text', text } : UNRESOLVED;
        }),
      )
      .slice(0, KEPT),
  );
}

/** What is left out counts as one value that is not known. */
function capped(values: ResolvedValue[]): ResolvedValue[] {
  return values.length < KEPT ? values : [...values.slice(0, LIMITS.pythonValues), UNRESOLVED];
}

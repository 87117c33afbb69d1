import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import { meteredInput } from './metered-input.ts';
import { clausesOf, opensScope, isSequence, partsOf, scopeOf, splitAt } from './syntax.ts';

/** Where a name gets its value. `steps` unpack it: a position in a sequence, or any item of one. */
export type Binding =
  | { kind: 'value'; node: SyntaxNode; steps: Step[]; loop?: SyntaxNode }
  | { kind: 'import'; path: string }
  | { kind: 'parameter'; owner: string; position: number };

export type Step = number | 'item';

const MODULE_SCOPE = -1;

/** Undefined for text that is too tangled to parse. */
export function parseModule(file: string, source: string): PythonModule | undefined {
  try {
    return new PythonModule(file, source);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** One Python file, indexed: what binds each name, every call, and every place that is written to. */
export class PythonModule {
  readonly calls: SyntaxNode[] = [];
  readonly classes: SyntaxNode[] = [];
  readonly functions: SyntaxNode[] = [];
  readonly returns: SyntaxNode[] = [];
  /** The attributes and items that are assigned or deleted. */
  readonly targets: SyntaxNode[] = [];
  /** Dotted. A path in the module's own package starts with a dot, counted from the package's root. */
  readonly imports: string[] = [];
  readonly #scopes = new Map<number, Map<string, Binding[]>>();
  readonly #globals = new Set<string>();

  /** @param file Relative to the root of its package. */
  constructor(
    readonly file: string,
    readonly source: string,
  ) {
    const cursor = parser.parse(meteredInput(source)).cursor();
    do {
      const { name } = cursor;
      if (name === 'CallExpression') this.calls.push(cursor.node);
      else if (name === 'ReturnStatement') this.returns.push(cursor.node);
      else if (name === 'ImportStatement') this.#indexImport(cursor.node);
      else if (name === 'AssignStatement') this.#indexAssignment(cursor.node);
      else if (name === 'for') this.#indexLoop(cursor.node);
      else if (name === 'ScopeStatement') this.#indexGlobals(cursor.node);
      else if (name === 'UpdateStatement') this.#assign(cursor.node.firstChild);
      else if (name === 'DeleteStatement')
        for (const part of partsOf(cursor.node)) this.#assign(part);
      else if (name.endsWith('Definition') && opensScope(cursor.node))
        this.#indexDefinition(cursor.node);
    } while (cursor.next());
  }

  textOf(node: SyntaxNode | null | undefined): string {
    return node ? this.source.slice(node.from, node.to) : '';
  }

  /** Of a function or a class. */
  nameOf(definition: SyntaxNode): string {
    return this.textOf(definition.getChild('VariableName'));
  }

  /** What binds a name in one function or class, or with null at the top of the module. */
  boundIn(scope: SyntaxNode | null, name: string): Binding[] {
    return this.#scopes.get(scope?.from ?? MODULE_SCOPE)?.get(name) ?? [];
  }

  /** What a use of a name may refer to. Inside a loop over that name, only the loop counts. */
  lookUp(use: SyntaxNode): Binding[] {
    const name = this.textOf(use);
    for (let scope = scopeOf(use); ; scope = scopeOf(scope)) {
      const bindings = this.boundIn(scope, name);
      const innermost = bindings.findLast(
        (each) => each.kind === 'value' && each.loop && encloses(each.loop, use),
      );
      if (innermost) return [innermost];
      if (bindings.length > 0 || !scope) return bindings;
    }
  }

  #bind(scope: SyntaxNode | null, name: string, binding: Binding): void {
    const key = !scope || this.#globals.has(`${scope.from} ${name}`) ? MODULE_SCOPE : scope.from;
    const names = this.#scopes.get(key) ?? new Map<string, Binding[]>();
    const bindings = names.get(name) ?? [];
    bindings.push(binding);
    this.#scopes.set(key, names.set(name, bindings));
  }

  #assign(target: SyntaxNode | null, value?: Binding & { kind: 'value' }): void {
    if (!target) return;
    if (target.name === 'MemberExpression') this.targets.push(target);
    else if (isSequence(target)) this.#unpack(partsOf(target), value);
    else if (value && target.name === 'VariableName') {
      this.#bind(scopeOf(target), this.textOf(target), value);
    }
  }

  #unpack(targets: readonly SyntaxNode[], value?: Binding & { kind: 'value' }): void {
    targets.forEach((target, position) =>
      this.#assign(target, value && { ...value, steps: [...value.steps, position] }),
    );
  }

  #indexAssignment(statement: SyntaxNode): void {
    const parts = partsOf(statement).filter(({ name }) => name !== 'TypeDef');
    const sides = splitAt(parts, 'AssignOp');
    const values = (sides.pop() ?? []).map((node) => ({ kind: 'value' as const, node, steps: [] }));
    for (const targets of sides) {
      if (targets.length === values.length) {
        targets.forEach((target, position) => this.#assign(target, values[position]));
      } else {
        this.#unpack(targets, values.length === 1 ? values[0] : undefined);
      }
    }
  }

  /** The `for` of a statement or a comprehension. */
  #indexLoop(keyword: SyntaxNode): void {
    const targets: SyntaxNode[] = [];
    let next = keyword.nextSibling;
    for (; next && next.name !== 'in'; next = next.nextSibling) {
      if (next.name !== ',') targets.push(next);
    }
    const [node, loop] = [next?.nextSibling, keyword.parent];
    if (!node || !loop) return;
    const value = { kind: 'value' as const, node, steps: ['item' as const], loop };
    if (targets.length === 1) this.#assign(targets[0] ?? null, value);
    else this.#unpack(targets, value);
  }

  #indexGlobals(statement: SyntaxNode): void {
    if (!statement.getChild('global')) return;
    for (const name of statement.getChildren('VariableName')) {
      this.#globals.add(`${scopeOf(statement)?.from} ${this.textOf(name)}`);
    }
  }

  #indexDefinition(node: SyntaxNode): void {
    const owner = this.nameOf(node);
    const outer = scopeOf(node);
    (node.name === 'ClassDefinition' ? this.classes : this.functions).push(node);
    this.#bind(outer, owner, { kind: 'value', node, steps: [] });
    const clauses = clausesOf(node.getChild('ParamList'));
    const offset = /^(?:self|cls)$/.test(this.textOf(clauses[0]?.[0])) ? 1 : 0;
    clauses.forEach(([first, second], index) => {
      // No one argument stands for `self`, `*rest` or `**rest`, so they take position -1.
      const isPlain = first?.name === 'VariableName';
      const position = isPlain ? index - offset : -1;
      this.#bind(node, this.textOf(isPlain ? first : second), {
        kind: 'parameter',
        owner,
        position,
      });
    });
  }

  #indexImport(statement: SyntaxNode): void {
    const words = clausesOf(statement).map((clause) => clause.map((part) => this.textOf(part)));
    const opening = words[0]?.splice(0, words[0].indexOf('import') + 1) ?? [];
    const from = opening.length > 1 ? this.#absolute(opening.slice(1, -1).join('')) : undefined;
    for (const clause of words) {
      const alias = clause.at(-2) === 'as' ? clause.splice(-2)[1] : undefined;
      const path = from === undefined ? clause.join('') : `${from}.${clause.join('')}`;
      const [first = ''] = clause;
      this.imports.push(path);
      this.#bind(scopeOf(statement), alias ?? first, {
        kind: 'import',
        path: from === undefined && alias === undefined ? first : path,
      });
    }
  }

  #absolute(from: string): string {
    const name = from.replace(/^\.+/, '');
    const dots = from.length - name.length;
    if (dots === 0) return from;
    return ['', ...this.file.split('/').slice(0, -dots), ...(name ? [name] : [])].join('.');
  }
}

function encloses(outer: SyntaxNode, inner: SyntaxNode): boolean {
  return outer.from <= inner.from && inner.to <= outer.to;
}

import type { SyntaxNode } from '@lezer/common';
import type { PythonModule } from './module.ts';
import { clausesOf } from './syntax.ts';

/** An expression, where it stands. */
export interface Expression {
  module: PythonModule;
  node: SyntaxNode;
}

/** What an expression may be, as far as reading tells. */
export type ResolvedValue =
  | { kind: 'text'; text: string }
  /** Something of another package, by its dotted path. */
  | { kind: 'imported'; path: string }
  /** A collection, a class, a function, or the call that made an object. */
  | ({ kind: 'syntax' } & Expression)
  | { kind: 'sequence'; items: ResolvedValue[][] }
  /** `attribute` is the name that it was fetched by: `register_tool` for `ctx.register_tool`. */
  | { kind: 'unknown'; attribute?: string };

export const UNRESOLVED: ResolvedValue = { kind: 'unknown' };

/** A call's argument, given by position or by one of these keywords. */
export function argumentOf(
  { module, node }: Expression,
  position: number | undefined,
  ...keywords: string[]
): Expression | undefined {
  const clauses = clausesOf(node.getChild('ArgList'));
  const named = clauses.find(
    ([key, sign]) => sign?.name === 'AssignOp' && keywords.includes(module.textOf(key)),
  );
  const placed = position === undefined ? undefined : clauses[position];
  const found = named?.[2] ?? (placed?.length === 1 ? placed[0] : undefined);
  return found && { module, node: found };
}

/** The last name of what is called, as written: `c` in `a.b.c()`. */
export function calledName({ module, node }: Expression): string {
  const callee = node.firstChild;
  return module.textOf(callee?.name === 'MemberExpression' ? callee.lastChild : callee);
}

export function resolvedTexts(values: readonly ResolvedValue[]): string[] {
  return [...new Set(values.flatMap((value) => (value.kind === 'text' ? value.text : [])))];
}

export function pathsOf(values: readonly ResolvedValue[]): string[] {
  return [...new Set(values.flatMap((value) => (value.kind === 'imported' ? value.path : [])))];
}

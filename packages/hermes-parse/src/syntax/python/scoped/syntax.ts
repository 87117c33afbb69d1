import type { SyntaxNode } from '@lezer/common';

const PUNCTUATION = /^(?:[()[\]{},]|Comment)$/;

/** A node's children, without brackets, commas and comments. */
export function partsOf(node: SyntaxNode | null | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (!PUNCTUATION.test(child.name)) parts.push(child);
  }
  return parts;
}

/** The runs of nodes between those of one name: `a, b = c` at `AssignOp` is `[a, b]` and `[c]`. */
export function splitAt(nodes: readonly SyntaxNode[], name: string): SyntaxNode[][] {
  const runs: SyntaxNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === name) runs.push([]);
    else runs.at(-1)?.push(node);
  }
  return runs;
}

/** The comma-separated clauses of a list of arguments, parameters or entries. */
export function clausesOf(node: SyntaxNode | null | undefined): SyntaxNode[][] {
  const clauses: SyntaxNode[][] = [[]];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (child.name === ',') clauses.push([]);
    else if (!PUNCTUATION.test(child.name)) clauses.at(-1)?.push(child);
  }
  return clauses.filter((clause) => clause.length > 0);
}

export function isSequence(node: SyntaxNode): boolean {
  return /^(?:Tuple|Array|Set)Expression$/.test(node.name);
}

export function opensScope(node: SyntaxNode): boolean {
  return node.name === 'FunctionDefinition' || node.name === 'ClassDefinition';
}

/** The function or class in whose body a node stands. Null at the top of a module. */
export function scopeOf(node: SyntaxNode): SyntaxNode | null {
  let scope = node.parent;
  while (scope && !opensScope(scope)) scope = scope.parent;
  return scope;
}

/** A string literal without its prefix and quotes. Escapes stay as written. */
export function unquoted(literal: string): string {
  return /^\w*("""|'''|"|')([^]*)\1$/.exec(literal)?.[2] ?? '';
}

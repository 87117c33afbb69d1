import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/python';
import type { Site } from '../scan/site.ts';
import { childrenOf, type Evaluator } from './evaluate.ts';
import { type Binding, readCode } from './read-code.ts';
import { importedValue } from './value.ts';

const binders = {
  ImportStatement: imports,
  AssignStatement: assignment,
  WithStatement: aliases,
  ForStatement: loop,
};

export function readPython(source: string, site: Site): void {
  readCode({ parser, binders }, withoutCommonIndent(source), site);
}

/** Code in a list item or a here-document is often indented as a whole. */
function withoutCommonIndent(source: string): string {
  const indent = /^\n*( +)\S/.exec(source)?.[1];
  return indent ? source.replaceAll(`\n${indent}`, '\n').replace(/^ +/, '') : source;
}

function imports(node: SyntaxNode, evaluator: Evaluator): Binding[] {
  const tokens = childrenOf(node)
    .filter((child) => !/^(?:[()]|Comment)$/.test(child.name))
    .map((child) => evaluator.textOf(child));
  const split = tokens.indexOf('import');
  const from = tokens.slice(1, Math.max(split, 1)).filter((token) => token !== '.');
  return tokens
    .slice(split + 1)
    .join(' ')
    .split(' , ')
    .map((clause) => {
      const [dotted = '', alias] = clause.replace(/ ,$/, '').split(' as ');
      const path = dotted.split(' . ');
      const [module = '', ...members] = [...from.slice(0, 8), ...(alias ? path : path.slice(0, 1))];
      return [alias ?? path[0] ?? '', importedValue(module, ...members)];
    });
}

function assignment(node: SyntaxNode, evaluator: Evaluator): Binding[] {
  const [target, value] = [node.firstChild, node.lastChild];
  // `client = None` only reserves a name, and must not hide what it is given elsewhere.
  if (!target || !value || /^(?:None|TypeDef)$/.test(value.name)) return [];
  const known = evaluator.value(value);
  const targets = childrenOf(node)
    .slice(0, -1)
    .filter((child) => /^(?:VariableName|MemberExpression)$/.test(child.name));
  return targets.map((name) => [evaluator.textOf(name), known]);
}

function aliases(node: SyntaxNode, evaluator: Evaluator): Binding[] {
  return node
    .getChildren('as')
    .flatMap(({ prevSibling, nextSibling }): Binding[] =>
      nextSibling ? [[evaluator.textOf(nextSibling), evaluator.value(prevSibling)]] : [],
    );
}

/** The items of a loop come from where the whole does: files in a temporary folder are temporary. */
function loop(node: SyntaxNode, evaluator: Evaluator): Binding[] {
  const keyword = node.getChild('in');
  if (!keyword?.prevSibling) return [];
  const whole = keyword.nextSibling;
  const { text } =
    whole?.name === 'CallExpression' ? evaluator.callee(whole) : evaluator.value(whole);
  return [[evaluator.textOf(keyword.prevSibling), { text }]];
}

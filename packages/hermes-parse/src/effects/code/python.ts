import type { Site } from '../scan/site.ts';
import type { Evaluator } from './evaluate.ts';
import { type NamedValue, readCode } from './read-code.ts';
import type { Node } from '../../syntax/code/node.ts';
import { parsePython } from '../../syntax/python/parse-python.ts';
import { importedValue } from './value.ts';

const grammar = { parse: parsePython, binders: { import: imports, assignment, alias, loop } };

export function readPython(source: string, site: Site): void {
  readCode(grammar, withoutCommonIndent(source), site);
}

/** Code in a list item or a here-document is often indented as a whole. */
function withoutCommonIndent(source: string): string {
  const indent = /^\n*( +)\S/.exec(source)?.[1];
  return indent ? source.replaceAll(`\n${indent}`, '\n').replace(/^ +/, '') : source;
}

function imports({ children }: Node): NamedValue[] {
  const tokens = children.map((child) => child.text);
  const split = tokens.indexOf('import');
  const from = tokens.slice(1, Math.max(split, 1)).filter((token) => !token.startsWith('.'));
  return tokens
    .slice(split + 1)
    .join(' ')
    .split(' , ')
    .map((clause) => {
      const [dotted = '', name] = clause.replace(/ ,$/, '').split(' as ');
      const path = dotted.split(' . ');
      const [module = '', ...members] = [...from.slice(0, 8), ...path.slice(0, name ? 8 : 1)];
      return [name ?? path[0] ?? '', importedValue(module, ...members)];
    });
}

function assignment({ children }: Node, evaluator: Evaluator): NamedValue[] {
  const value = children.at(-1);
  // `client = None` only reserves a name, and must not hide what it is given elsewhere.
  if (value?.text === 'None') return [];
  const known = evaluator.value(value);
  return children
    .slice(0, -1)
    .filter(({ type }) => type === 'name' || type === 'member' || type === 'index')
    .map((target) => [evaluator.textOf(target), known]);
}

function alias({ children: [value, name] }: Node, evaluator: Evaluator): NamedValue[] {
  return name ? [[evaluator.textOf(name), evaluator.value(value)]] : [];
}

/** The items of a loop come from where the whole does: files in a temporary folder are temporary. */
function loop({ children: [name, whole] }: Node, evaluator: Evaluator): NamedValue[] {
  const { text } = evaluator.value(whole?.type === 'call' ? whole.children[0] : whole);
  return name ? [[evaluator.textOf(name), { text }]] : [];
}

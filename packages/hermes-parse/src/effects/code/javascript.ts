import type { Site } from '../scan/site.ts';
import { type Evaluator, javaScriptModule } from './evaluate.ts';
import { type NamedValue, readCode } from './read-code.ts';
import type { Node } from '../../syntax/code/node.ts';
import { parseJavaScript } from '../../syntax/javascript/parse-javascript.ts';
import type { Value } from './value.ts';

const grammar = { parse: parseJavaScript, binders: { import: imports, assignment } };

/** TypeScript is read too. */
export function readJavaScript(source: string, site: Site): void {
  readCode(grammar, source, site);
}

function imports({ children }: Node, evaluator: Evaluator): NamedValue[] {
  const module = javaScriptModule(evaluator.value(children.at(-1)).text);
  const tokens = children.slice(0, -2).map((child) => child.text);
  const brace = tokens.indexOf('{');
  return tokens.flatMap((name, at): NamedValue[] => {
    const endsClause = /^[,}]?$/.test(tokens[at + 1] ?? '');
    if (!endsClause || /^[{},]$/.test(name)) return [];
    if (brace < 0 || at < brace) return [[name, module]];
    return [[name, memberOf(module, tokens[at - 1] === 'as' ? (tokens[at - 2] ?? name) : name)]];
  });
}

function assignment({ children: [target, source] }: Node, evaluator: Evaluator): NamedValue[] {
  if (!target) return [];
  const value = evaluator.value(source);
  if (target.type !== 'map') return [[evaluator.textOf(target), value]];
  return target.children.flatMap((property): NamedValue[] => {
    const [key, name] = property.type === 'pair' ? property.children : [property, property];
    return key && name?.type === 'name' ? [[name.text, memberOf(value, key.text)]] : [];
  });
}

function memberOf(owner: Value, key: string): Value {
  return {
    text: `$${key}`,
    origin: [...(owner.origin ?? ['']).slice(0, 12), key],
    imported: owner.imported ?? false,
  };
}

import type { SyntaxNode } from '@lezer/common';
import { parser } from '@lezer/javascript';
import type { Site } from '../scan/site.ts';
import { childrenOf, type Evaluator, javaScriptModule } from './evaluate.ts';
import { type Binding, readCode } from './read-code.ts';
import type { Value } from './value.ts';

const binders = {
  ImportDeclaration: imports,
  VariableDeclaration: definitions,
  AssignmentExpression: definitions,
};

/** TypeScript is read too. */
export function readJavaScript(source: string, site: Site): void {
  const dialect = /<\/\w|\/>/.test(source) ? 'ts jsx' : 'ts';
  readCode({ parser: parser.configure({ dialect }), binders }, source, site);
}

function imports(node: SyntaxNode, evaluator: Evaluator): Binding[] {
  const module = javaScriptModule(evaluator.value(node.getChild('String')).text);
  const whole = node
    .getChildren('VariableDefinition')
    .map((name): Binding => [evaluator.textOf(name), module]);
  const named = (node.getChild('ImportGroup')?.getChildren('VariableDefinition') ?? []).map(
    (name): Binding => {
      const original = name.prevSibling?.name === 'as' ? name.prevSibling.prevSibling : name;
      return [evaluator.textOf(name), memberOf(module, evaluator.textOf(original ?? name))];
    },
  );
  return [...whole, ...named];
}

function definitions(node: SyntaxNode, evaluator: Evaluator): Binding[] {
  const parts = childrenOf(node).filter((part) => part.name !== 'TypeAnnotation');
  return parts.flatMap((target, at): Binding[] => {
    if (parts[at + 1]?.name !== 'Equals') return [];
    const value = evaluator.value(parts[at + 2]);
    if (target.name !== 'ObjectPattern') return [[evaluator.textOf(target), value]];
    return target.getChildren('PatternProperty').flatMap((property): Binding[] => {
      const [key, name] = [property.firstChild, property.getChild('VariableDefinition')];
      return key && name ? [[evaluator.textOf(name), memberOf(value, evaluator.textOf(key))]] : [];
    });
  });
}

function memberOf(owner: Value, key: string): Value {
  return {
    text: `$${key}`,
    origin: [...(owner.origin ?? ['']).slice(0, 12), key],
    imported: owner.imported ?? false,
  };
}

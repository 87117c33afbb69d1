import type { Parser, SyntaxNode } from '@lezer/common';
import { isSecretName } from '../../secrets/index.ts';
import { contact, hostOf, isUrl, judgeGraphql } from '../judge/requests.ts';
import { noteNamedSecrets } from '../page/named-secrets.ts';
import { words } from '../rule.ts';
import { NAMESPACE_HOST } from '../rules/services.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { locator } from '../scan/source-map.ts';
import { Evaluator, readsEnvironment } from './evaluate.ts';
import { judgeCall } from './judge-call.ts';
import { meteredInput } from './metered-input.ts';
import type { Value } from './value.ts';

/** Longer values are treated as unknown, so that `a = a + a` cannot grow without bound. */
const MAX_VALUE = 8000;
const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const VISITED = words(`CallExpression NewExpression MemberExpression TaggedTemplateExpression String
  FormatString TemplateString Comment LineComment`);

export type Binding = readonly [name: string, value: Value];

/** What differs between the languages: their parser, and the statements that define names. */
export interface Grammar {
  parser: Parser;
  binders: Readonly<Record<string, (node: SyntaxNode, evaluator: Evaluator) => Binding[]>>;
}

/** Walks the code in source order, following names to the calls that have effects. */
export function readCode(grammar: Grammar, source: string, site: Site): void {
  const { codeNames } = site.scan;
  const evaluator = new Evaluator(source, codeNames);
  const locate = locator(source, site);
  const siteOf = (node: SyntaxNode): Site => locate(node.from, node.to);
  // Samples are often fragments, so only whole programs are held to their syntax.
  const strict = site.place.context === 'script' || site.scan.live;

  function visit(node: SyntaxNode): void {
    switch (node.name) {
      case 'CallExpression':
      case 'NewExpression': {
        const call = evaluator.call(node);
        if (!readsEnvironment(call.callee)) return judgeCall(call, () => siteOf(node));
        return noteVariable(call.args[0]?.text ?? '', siteOf(node));
      }
      case 'MemberExpression': {
        const owner = node.firstChild;
        if (
          !owner ||
          !/(?:\.env|environ)$/.test(source.slice(Math.max(owner.from, owner.to - 7), owner.to))
        )
          return;
        const name = evaluator.value(node).origin?.at(-1) ?? '';
        return name === name.toUpperCase() ? noteVariable(name, siteOf(node)) : undefined;
      }
      case 'TaggedTemplateExpression':
        if (source.startsWith('$`', node.from))
          siteOf(node).read('shell', evaluator.value(node.lastChild).text);
        return;
      case 'Comment':
      case 'LineComment':
        return strict ? undefined : noteNamedSecrets(evaluator.textOf(node), siteOf(node));
      default:
        return noteString(node, evaluator.textOf(node), () => siteOf(node));
    }
  }

  function bind([name, value]: Binding, node: SyntaxNode): void {
    const text =
      value.text.length > MAX_VALUE || /^\$[a-z_]*$/.test(value.text) ? `$${name}` : value.text;
    codeNames.set(name, { origin: [name], ...value, text });
    const host = isUrl(text) && hostOf(text);
    if (host && strict && !NAMESPACE_HOST.test(host)) contact(text, siteOf(node));
  }

  // Names are bound on the way in, as `with … as name` must be before its body is read.
  const cursor = grammar.parser.parse(meteredInput(source)).cursor();
  do {
    const { name } = cursor;
    if (VISITED.has(name)) visit(cursor.node);
    else if (Object.hasOwn(grammar.binders, name)) {
      const { node } = cursor;
      for (const binding of grammar.binders[name]?.(node, evaluator) ?? []) bind(binding, node);
    } else if (strict && cursor.type.isError) {
      siteOf(cursor.node).unanalysed('code with a syntax error');
    }
  } while (cursor.next());
}

function noteVariable(name: string, site: Site): void {
  if (VARIABLE_NAME.test(name)) site.variable('variable.code', name);
}

/** A string can name a variable for a helper to read, or hold a GraphQL document. */
function noteString(node: SyntaxNode, literal: string, site: () => Site): void {
  const name = /^["']([A-Z][A-Z\d]*_[A-Z\d_]+)["']$/.exec(literal)?.[1];
  if (name && isSecretName(name) && !isKeyBeingSet(node)) site().variable('variable.named', name);
  if (/^\w?["'`]{1,3}\s*(?:#graphql\s+)?mutation\b/.test(literal)) {
    judgeGraphql(literal, site().doubting(DOUBTS.anonymous));
  }
}

/** As in `settings["API_KEY"] = value`, which reads nothing. */
function isKeyBeingSet({ parent }: SyntaxNode): boolean {
  const member = parent?.name === 'Subscript' ? parent.parent : parent;
  return (
    member?.name === 'MemberExpression' &&
    /^(?:AssignOp|Equals)$/.test(member.nextSibling?.name ?? '')
  );
}

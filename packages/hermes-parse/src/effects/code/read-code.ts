import { isSecretName } from '../../secrets/index.ts';
import { isVariableName } from '../../secrets/secret-name.ts';
import { contact, hostOf, isUrl, judgeGraphql } from '../judge/requests.ts';
import { noteNamedSecrets } from '../page/named-secrets.ts';
import { RULES } from '../rules/general.ts';
import { NOTES } from '../rules/notes.ts';
import { NAMESPACE_HOST } from '../rules/services.ts';
import { DOUBTS } from '../scan/doubts.ts';
import { canKeep } from '../scan/long-values.ts';
import type { Site } from '../scan/site.ts';
import { locator } from '../scan/source-map.ts';
import { Evaluator, readsEnvironment } from './evaluate.ts';
import { judgeCall } from './judge-call.ts';
import type { Node, NodeType, Program } from '../../syntax/code/node.ts';
import type { Value } from './value.ts';

const SETTER = /^_?(?:set|put|write)(?!default)/;

export type NamedValue = readonly [name: string, value: Value];

/** What differs between the languages: their parser, and the statements that define names. */
export interface Grammar {
  parse: (source: string) => Program;
  binders: Partial<Record<NodeType, (node: Node, evaluator: Evaluator) => NamedValue[]>>;
}

/** Walks the code in source order, following names to the calls that have effects. */
export function readCode(grammar: Grammar, source: string, site: Site): void {
  const { codeNames } = site.scan;
  const { allowance } = site.scan.findings;
  const evaluator = new Evaluator(source, codeNames, allowance);
  const locate = locator(source, site);
  const siteOf = ({ from, to }: Pick<Node, 'from' | 'to'>): Site => locate(from, to);
  // Samples are often fragments, so only whole programs are held to their syntax.
  const strict = site.place.context === 'script' || site.scan.live;

  /** Keys as in `settings["API_KEY"] = value` or `set_env("API_KEY", value)`, which read nothing. */
  const keysBeingSet = new Set<Node | undefined>();

  function visit(node: Node): void {
    switch (node.type) {
      case 'call': {
        const call = evaluator.call(node);
        if (SETTER.test(call.callee.origin?.at(-1) ?? '')) keysBeingSet.add(node.children[1]);
        if (!readsEnvironment(call.callee)) return judgeCall(call, () => siteOf(node), allowance);
        return noteVariable(call.args[0]?.text ?? '', siteOf(node));
      }
      case 'member':
      case 'index': {
        const ownerEnd = node.children[0]?.to;
        if (!source.endsWith('.env', ownerEnd) && !source.endsWith('environ', ownerEnd)) return;
        const name = evaluator.value(node).origin?.at(-1) ?? '';
        return name === name.toUpperCase() ? noteVariable(name, siteOf(node)) : undefined;
      }
      case 'tagged':
        if (source.startsWith('$`', node.from))
          siteOf(node).read('shell', evaluator.value(node.children[1]).text);
        return;
      case 'string':
        if (!keysBeingSet.has(node)) noteString(evaluator.textOf(node), () => siteOf(node));
        return;
      case 'assignment':
        if (node.children[0]?.type === 'index') keysBeingSet.add(node.children[0].children[1]);
        return bindAll(node);
      case 'alias':
      case 'loop':
      case 'import':
        return bindAll(node);
      default:
    }
  }

  function bindAll(node: Node): void {
    for (const binding of grammar.binders[node.type]?.(node, evaluator) ?? []) bind(binding, node);
  }

  function bind([name, value]: NamedValue, node: Node): void {
    const isKept = canKeep(value.text, node.to - node.from, () => siteOf(node));
    const text = isKept && !/^\$[a-z_]*$/.test(value.text) ? value.text : `$${name}`;
    const { origin = [name], imported, items, fields } = value;
    codeNames.set(name, { text, origin, imported, items, fields });
    const host = strict && isUrl(text) && hostOf(text);
    if (host && !NAMESPACE_HOST.test(host)) contact(text, siteOf(node));
  }

  const { statements, comments, errorAt } = grammar.parse(source);
  const unread = strict ? [] : comments.toReversed();
  function readCommentsBefore(offset: number): void {
    for (let next = unread.at(-1); next && next.from < offset; next = unread.at(-1)) {
      unread.pop();
      const text = source.slice(next.from, next.to);
      if (/[_$]/.test(text)) noteNamedSecrets(text, siteOf(next));
    }
  }

  // A stack and no recursion, since a chain of calls is as deep as it is long.
  const pending = statements.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (unread.length > 0) readCommentsBefore(node.from);
    visit(node);
    for (let at = node.children.length - 1; at >= 0; at -= 1) {
      const child = node.children[at];
      if (child && child.type !== 'name') pending.push(child);
    }
  }
  readCommentsBefore(Infinity);
  if (strict && errorAt !== undefined)
    locate(errorAt, errorAt).unanalysed('code with a syntax error');
}

function noteVariable(name: string, site: Site): void {
  if (isVariableName(name)) site.variable(NOTES.codeVariable.id, name);
}

/** A string can name a variable for a helper to read, or hold a GraphQL document. */
function noteString(literal: string, site: () => Site): void {
  const name = /^["']([A-Z][A-Z\d]*_[A-Z\d_]+)["']$/.exec(literal)?.[1];
  if (name && isSecretName(name)) site().variable(NOTES.namedVariable.id, name);
  if (/^\w?["'`](?:s3|gs|az):\/\/\w/.test(literal)) site().report(RULES.storeAddress);
  if (/^\w?["'`]{1,3}\s*(?:#graphql\s+)?mutation\b/.test(literal)) {
    judgeGraphql(literal, site().doubting(DOUBTS.anonymous));
  }
}

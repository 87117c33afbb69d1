import { CommandError } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { readInput } from '@ouroboros-hermes/core/output/read-input';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';
import { isScope, type Scope } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { closest } from 'fastest-levenshtein';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { RUNNER } from '../../author.ts';
import { hostNameOf } from '../../sandbox/proxy/addresses.ts';
import { statOf } from '../../system/files.ts';
import type { Bound } from '../../terms/bounds.ts';
import { ALL_SCOPES } from '../../terms/grant.ts';
import { LIMIT_FLAGS, type Limits } from '../../terms/settings.ts';
import { POLICY_VERSION, type PolicyKey, policySchema } from './schema.ts';

const MOST_BYTES = 64 * 1024;
const KEYS = Object.keys(policySchema.shape);

/** Refuses the file, at the line of a node. */
type Fail = (node: unknown, cause: string) => never;

/** What a policy file narrows. Anything unclear in it is an error, never passed over. */
export function readPolicy(file: string): Bound {
  const unreadable = (cause: string, line = ''): CommandError =>
    new CommandError('policy_unreadable', `${file}${line}: ${cause}`);
  if ((statOf(file)?.size ?? 0) > MOST_BYTES) throw unreadable('it is over 64 KiB. Shorten it.');
  const text = readInput(file, decodeText, (cause) =>
    unreadable(`${cause}. A policy is a YAML file in UTF-8.`),
  );
  const lineCounter = new LineCounter();
  const at = (offset = 0): string => `:${lineCounter.linePos(offset).line}`;
  const fail: Fail = (node, cause) => {
    throw unreadable(cause, at(isNode(node) ? node.range?.[0] : 0));
  };

  // Every value is text here, and each key reads its own.
  const options = { lineCounter, schema: 'failsafe', prettyErrors: false };
  const document = parseDocument(text, options);
  const [error] = document.errors;
  if (error) throw unreadable(`${error.message}. Mend the YAML.`, at(error.pos[0]));
  const { contents } = document;
  if (contents === null || (isScalar(contents) && contents.value === '')) return { source: file };
  if (!isMap(contents)) return fail(contents, 'a policy has keys, such as "deny: shell:execute".');
  const version = { schema_version: contents.get('schema_version'), generator: RUNNER.name };
  assertReadableVersion(version, file, POLICY_VERSION);

  const values = new Map<string, unknown>();
  for (const { key: node, value } of contents.items) {
    const written = String(node);
    const key = written.toLowerCase().replaceAll('-', '_');
    if (!KEYS.includes(key))
      fail(
        node,
        `${unknown('key', key, KEYS)} A policy only narrows, by ${KEYS.slice(1).join(', ')}.`,
      );
    if (values.has(key)) fail(node, `${key} is given twice. Keep one.`);
    values.set(key, value ?? fail(node, `${key} has no value.`));
  }
  return { source: file, ...boundOf(values as Map<PolicyKey, unknown>, fail) };
}

function boundOf(values: Map<PolicyKey, unknown>, fail: Fail): Omit<Bound, 'source'> {
  const list = <Item>(key: PolicyKey, read: (text: string, node: unknown) => Item) => {
    const value = values.get(key);
    if (value === undefined) return undefined;
    const items = (isSeq(value) ? value.items : [value]).flatMap((node) => {
      if (!isScalar(node)) fail(node, `${key} takes a list of names. No name holds ": ".`);
      const words = String(node.value).split(/[\s,;]+/);
      return words.filter(Boolean).map((word) => read(word, node));
    });
    if (items.length === 0 && !isSeq(value) && key !== 'deny')
      fail(value, `${key} has no value. Write [] to allow none, or take the key out.`);
    return items;
  };
  const scope = (text: string, node: unknown): Scope => {
    const name = text.toLowerCase();
    return isScope(name) ? name : fail(node, unknown('scope', name, ALL_SCOPES));
  };
  const host = (text: string, node: unknown): string =>
    hostNameOf(text) ??
    fail(node, `host takes another machine's name, such as example.com, not "${quoted(text)}".`);
  const single = (key: PolicyKey, read: (text: string) => unknown, wanted: string): unknown => {
    const node = values.get(key);
    if (node === undefined) return undefined;
    const { data } = policySchema.shape[key].safeParse(isScalar(node) && read(String(node.value)));
    return data ?? fail(node, `${key} takes ${wanted}.`);
  };
  const limits = Object.entries(LIMIT_FLAGS).flatMap(([name, flag]) => {
    const key = flag.slice(2).replace('-', '_') as PolicyKey;
    const wanted = `a plain${/turns|tokens/.test(key) ? ', whole' : ''} number above 0, with no unit`;
    const most = single(key, (text) => Number(text.replaceAll('_', '')), wanted);
    return most === undefined ? [] : [[name, most]];
  });
  return {
    only: list('only', scope),
    deny: list('deny', scope),
    tools: list('only_tool', (text) => text),
    hosts: list('host', host),
    sandbox: single(
      'sandbox',
      (text) => text.toLowerCase(),
      'auto, required or strict, since a policy only narrows',
    ) as Bound['sandbox'],
    limits: Object.fromEntries(limits) as Partial<Limits>,
  };
}

function unknown(kind: string, name: string, known: readonly string[]): string {
  return `there is no ${kind} "${quoted(name)}". The nearest is "${closest(quoted(name), known)}".`;
}

function quoted(text: string): string {
  return shorten(text, 60);
}

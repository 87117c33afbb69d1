import { fileURLToPath } from 'node:url';
import { HERMES_PIN, scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { GuardedReader } from '../../src/files/guarded-reader.ts';
import { chooseRelease } from '../../src/home/choose-release.ts';
import { readYaml } from '../../src/syntax/yaml/read-yaml.ts';
import type { YamlNode } from '../../src/syntax/yaml/node.ts';

const PROBE = fileURLToPath(new URL('pyyaml.py', import.meta.url));
const DIALECT = chooseRelease(new GuardedReader('/'), undefined, HERMES_PIN).yaml;
const PYTHON_TYPES = {
  string: 'str',
  binary: 'bytes',
  integer: 'int',
  float: 'float',
  boolean: 'bool',
  null: 'NoneType',
};

const SCALAR_PARTS = [
  ...'0 1 7 8 9 00 12 59 60 _ . : - + e E e+ e-2 0x 0b 0o F T Z ~ = <<'.split(' '),
  ...'.inf .Inf .nan .NaN yes No ON oFF y n true null Null NULL'.split(' '),
  ...'2026-03-01,2026-02-29,2024-2-29, 12:30:00,T25:00:00, +02:00'.split(','),
];

const PROSE_PARTS = [
  ['Use', 'é', ' ', ' ', ': ', ':', ', ', ' #', '#', '"', "'", '[', ']', '{', '}', '- ', '*'],
  ['%', '@', '`', '\\', '"quoted"', '[a, b]', '{k: v}', 'https://x.example/?a=b', '\n  ', '\n'],
].flat();

const EDGE_CASES = [
  '',
  '# only a comment',
  'a: 1\na: 2',
  'base: &b {x: 1, y: 2}\nown: {<<: *b, y: 3}',
  'a: &a {x: 1}\nb: &b {x: 2, y: 2}\nc: {<<: [*a, *b]}',
  'a: {<<: 1}',
  'a: &a {x: 1}\nb: {<<: *a, z: 1, z: 2}',
  'a: &a {x: 1}\nb: {<<: *a, <<: *a}',
  'a: {b: 1, "b": 2}',
  'y: 1\nyes: 2',
  'a: [{url: http://h}]',
  'a: {"<<": 1, =: 2}',
  'a: &x 1\nb: &x 2',
  'a: *nowhere',
  'a: & more',
  'a: &x.y 1',
  'a: [https://h/?a=b]',
  'on: 1\n2: 3\n~: 4\n__proto__: 5',
  ': no key',
  'a: {{name}}',
  'a: !custom x',
  'a: !!python/name:os.getcwd',
  'a: !!str 1\nb: !!int "2"\nc: !!float 3\nd: !!bool "yes"\ne: !!null x\nf: ! 4\ng: !',
  'a: !!int x',
  ...['|', '|-', '|+', '>', '>-', '>+'].flatMap((style) =>
    ['', '\n', '\n\n', '\nb: 1'].map((end) => `a: ${style}\n  one\n  two${end}`),
  ),
  'a: "one\ntwo\n\nthree"\nb: 1',
  "a:\n  b: 'one\ntwo'",
  'a: [one,\ntwo,\n"three\nfour"\n]\nb: {x: 1,\ny: 2}',
  'a: "one\n---\ntwo"',
  'a: "never closed\nb: 1',
  'a: "x"#comment',
  'a: [x]:',
  'a:\n\tb: 1',
  'a: 1\n\t\nb: 2',
  'a:\t1\t# tabs that separate',
  'a:\n- \tb',
  'a: |\n  \ttab inside',
  'a: [x,\n\t y]',
  'a: \u0007',
  'a: "\\q"',
  'a: "\\u00e9\\x41\\/\\N"',
  'a: 1\n---\nb: 2',
  'a: 1\n...\n',
  '? a\n: b: c',
  'a:\n- 1\n-\n- [b: c]',
];

function describeNode(node: YamlNode): unknown {
  if (node.kind === 'list') return node.items.map(describeNode);
  if (node.kind === 'date') return 'date';
  if (node.kind === 'map') {
    return { map: Object.fromEntries([...node.entries].map(([k, v]) => [k, describeNode(v)])) };
  }
  const isSpecial = typeof node.value === 'number' && !Number.isFinite(node.value);
  return { [PYTHON_TYPES[node.kind]]: isSpecial ? String(node.value) : node.value };
}

async function bothReadings(documents: string[]): Promise<{ ours: object; theirs: object }> {
  const input = JSON.stringify(documents);
  const theirs = await new ScratchUser(scratch()).python<unknown[]>('hermes', PROBE, [], { input });
  const ours = documents.map((text) => {
    const result = readYaml(text, 1, DIALECT);
    return result.ok ? describeNode(result.root) : 'invalid';
  });
  const byText = (values: unknown[]) =>
    Object.fromEntries(documents.map((text, index) => [JSON.stringify(text), values[index]]));
  return { ours: byText(ours), theirs: byText(theirs) };
}

function generated(parts: string[]): string[] {
  const value = fc.array(fc.constantFrom(...parts), { minLength: 1, maxLength: 4 });
  return fc.sample(value, 5000).map((chosen) => `key: ${chosen.join('')}`);
}

describe("the YAML reader agrees with Hermes's", () => {
  it.each([
    ['generated numbers, dates and booleans', () => generated(SCALAR_PARTS)],
    ['generated prose with punctuation', () => generated(PROSE_PARTS)],
    ['edge cases', () => EDGE_CASES],
  ])('on %s', async (_name, documents) => {
    const { ours, theirs } = await bothReadings(documents());
    expect(ours).toEqual(theirs);
  });
});

import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratch, ScratchUser } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readToolCall } from '../../src/effects/tools/read-call.ts';
import type { PatchOperation } from '../../src/effects/tools/read-patch.ts';

const PROBE = fileURLToPath(new URL('patch_operations.py', import.meta.url));

function readByHermes(patches: string[]): Promise<PatchOperation[][]> {
  const root = scratch({ 'patches.json': JSON.stringify(patches) });
  return new ScratchUser(root).python('hermes', PROBE, [join(root, 'patches.json')]);
}

const readByUs = (patch: string) => readToolCall('patch', { mode: 'patch', patch }).patch;
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((all) => all.join(''));
const anyOf = (...texts: string[]) => fc.constantFrom(...texts);

const blank = anyOf(
  ...'     \t\n\n\r\v\f\x1c\x1f\x85\xa0\u180e\u2003\u200b\u2028\u3000\ufeff'.split(''),
);
const gap = fc.oneof(fc.constant(' '), fc.string({ unit: blank, maxLength: 2 }));
const path = fc.string({
  unit: fc.oneof(anyOf('a', 'b.txt', '/', '..', 'é'), anyOf('a', '->', '-', '>', '$1'), blank),
  maxLength: 4,
});
const header = (verb: fc.Arbitrary<string>) =>
  joined(anyOf('***', '***', '***', ' ***', '+***'), gap, verb, gap, anyOf('File:'), gap, path);
const line = fc.oneof(
  joined(header(anyOf('Add', 'Update', 'Delete', 'delete')), anyOf('\n+x', '')),
  joined(header(anyOf('Move')), gap, anyOf('->', '->', ''), gap, path),
  anyOf('*** Begin Patch', '*** End Patch', '+*** End Patch', '***End  Patch', '@@', '-> c', ''),
);

it('sees every operation that Hermes sees in a patch', async () => {
  const patches = fc.sample(
    fc.array(line, { minLength: 1, maxLength: 4 }).map((lines) => lines.join('\n')),
    20_000,
  );
  const theirs = await readByHermes(patches);
  expect(theirs.filter((operations) => operations.length > 0).length).toBeGreaterThan(2000);

  const missed = patches.filter((patch, at) => {
    const ours = readByUs(patch).map((operation) => JSON.stringify(operation));
    return theirs[at]!.some((operation) => !ours.includes(JSON.stringify(operation)));
  });
  expect(missed.slice(0, 3)).toEqual([]);
});

it('takes exactly the characters for white space that Hermes does', async () => {
  const characters = [...Array(0x3100).keys(), 0xfeff].map((code) => String.fromCodePoint(code));
  const patches = characters.flatMap((each) => [
    `*** Delete${each}File: a`,
    `*** Delete File:${each}a${each}`,
  ]);
  const theirs = await readByHermes(patches);
  expect(patches.map((patch) => readByUs(patch)[0])).toEqual(theirs.map(([first]) => first));
});

import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { readTree, scratch } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { Store } from './store.ts';

const entriesIn = (folder: string): string[] =>
  Object.keys(readTree(folder)).flatMap((path) => (path.includes('/') ? join(folder, path) : []));

function filled(mostBytes?: number) {
  const folder = join(scratch(), 'cache');
  const store = Store.open(folder, 'build', mostBytes)!;
  store.set('fern', '{"water":"daily ☂"}');
  return { folder, store, entry: entriesIn(folder)[0]! };
}

it('gives back what the same build stored, and keeps it private', () => {
  const { folder, entry } = filled();
  expect(Store.open(folder, 'build')?.get('fern')?.toString()).toBe('{"water":"daily ☂"}');
  expect(Store.open(folder, 'next build')?.get('fern')).toBeUndefined();
  expect([folder, entry].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
});

it.each<[string, (text: string) => string]>([
  ['emptied', () => ''],
  ['cut short', (text) => text.slice(0, -3)],
  ['edited', (text) => text.replace('daily', 'never')],
])('takes an entry that was %s for a miss, and mends it', (_, damage) => {
  const { store, entry } = filled();
  writeFileSync(entry, damage(readFileSync(entry, 'utf8')));
  expect(store.get('fern')).toBeUndefined();
  store.set('fern', 'again');
  expect(store.get('fern')?.toString()).toBe('again');
});

it("takes a folder, or another key's entry, for a miss", () => {
  const { folder, store, entry } = filled();
  store.set('moss', 'shade');
  cpSync(
    entry,
    entriesIn(folder).find((path) => path !== entry)!,
  );
  rmSync(entry);
  mkdirSync(entry);
  store.set('fern', 'again');
  expect([store.get('moss'), store.get('fern')]).toEqual([undefined, undefined]);
});

it('finds nothing in a copy of its folder', () => {
  const copy = join(scratch(), 'cache');
  cpSync(filled().folder, copy, { recursive: true, preserveTimestamps: true });
  expect(entriesIn(copy)).toHaveLength(1);
  expect(Store.open(copy, 'build')?.get('fern')).toBeUndefined();
});

it('writes through no link', () => {
  const [elsewhere, state] = [scratch(), scratch()];
  symlinkSync(elsewhere, join(state, 'linked'));
  expect(Store.open(join(state, 'linked'), 'build')).toBeUndefined();
  for (const shelf of '0123456789abcdef') symlinkSync(elsewhere, join(state, shelf));
  Store.open(state, 'build')!.set('fern', 'daily');
  expect(readdirSync(elsewhere)).toEqual([]);
});

it('stays within its bound by dropping what was used longest ago', () => {
  const most = 16 * 4 * 4096;
  const { folder, store, entry } = filled(most);
  utimesSync(entry, 1, 1);
  for (let bed = 0; bed < 400; bed++) store.set(`bed ${bed}`, 'x'.repeat(4000));
  store.set('meadow', 'x'.repeat(most));
  store.trim();
  expect(entriesIn(folder)).toHaveLength(most / 4096);
  expect([store.get('fern'), store.get('meadow')]).toEqual([undefined, undefined]);
});

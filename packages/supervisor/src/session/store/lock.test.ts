import { symlinkSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { lockHolder, tryLock } from './lock.ts';

test('a lock has one holder until it is released', () => {
  const folder = join(scratch(), 'locks');
  const release = tryLock(folder);
  expect(lockHolder(folder)?.pid).toBe(process.pid);
  expect(tryLock(folder)).toBeUndefined();
  release!();
  expect(lockHolder(folder)).toBeUndefined();
  expect(tryLock(folder)).toBeDefined();
});

test('a holder whose process id now belongs to another process counts as dead', () => {
  const folder = scratch();
  symlinkSync(`${process.pid}@an-earlier-boot`, join(folder, '1'));
  expect(lockHolder(folder)).toBeUndefined();
  expect(tryLock(folder)).toBeDefined();
});

test('a lock that keeps changing hands stays small, and still excludes', () => {
  const folder = join(scratch(), 'locks');
  for (let turn = 0; turn < 200; turn++) tryLock(folder)!();
  expect(readdirSync(folder).length).toBeLessThan(40);
  expect([tryLock(folder), tryLock(folder)]).toEqual([expect.any(Function), undefined]);
});

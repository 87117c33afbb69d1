import { symlinkSync } from 'node:fs';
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

import { expect, test } from 'vitest';
import { DenialCounter } from './limits.ts';

test('twenty different denials in a row are a loop, and an allowed call starts the count again', () => {
  const counter = new DenialCounter();
  const deny = (round: string) =>
    Array.from({ length: 19 }, (_, index) => counter.denied(round + index));
  expect(deny('a').filter(Boolean)).toEqual([]);
  counter.allowed();
  expect(deny('b').filter(Boolean)).toEqual([]);
  expect(counter.denied('one more')?.reason).toBe('denial_loop');
});

test('the same call denied five times is a loop, whatever happened in between', () => {
  const counter = new DenialCounter();
  const stops = [1, 2, 3, 4, 5].map(() => {
    counter.allowed();
    return counter.denied('same')?.reason;
  });
  expect(stops).toEqual([undefined, undefined, undefined, undefined, 'denial_loop']);
});

import { expect, it } from 'vitest';
import { compareText } from './paths.ts';

it('sorts by code point, where JavaScript puts an emoji before a full-width letter', () => {
  const sorted = ['', 'Z', 'a', 'a/b', 'ab', 'é', 'ｆ', 'ｆ🌿', '🌿', '🌿a'];
  expect(sorted.toReversed().toSorted(compareText)).toEqual(sorted);
  expect(sorted.map((text) => compareText(text, text))).toEqual(sorted.map(() => 0));
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reviewLine, reviewsNamedIn } from './review-line.ts';

test('a review is found again in a prompt, whatever its folder is called', () => {
  const job = fc.option(fc.stringMatching(/^[a-z\d][\w-]*$/), { nil: undefined });
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), job, (name, stem) => {
      const review = { folder: `/${name}`, job: stem };
      const line = reviewLine(review);
      expect(reviewsNamedIn(`## Goal\nRead it. ${line}\n\n- ${line}`)).toEqual([review]);
    }),
  );
});

test('the wording that stored Seeds have is read', () => {
  expect(reviewsNamedIn('The reviewed handoff is "/a b", job x-1. Then')).toEqual([
    { folder: '/a b', job: 'x-1' },
  ]);
});

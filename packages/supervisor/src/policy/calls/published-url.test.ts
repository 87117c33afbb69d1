import { expect, test } from 'vitest';
import { isPublished } from './published-url.ts';

test.each([
  ['http://localhost:5173/app', true],
  ['http://[::1]:5173', true],
  ['https://127.0.0.1/', true],
  ['http://localhost/', false],
  ['http://localhost:5174/', false],
  ['http://localhost:5173@pages.test/', false],
  ['http://pages.test:5173/', false],
  ['not an address', false],
])('%s is published: %s', (url, expected) => {
  expect(isPublished(url, [5173, 443])).toBe(expected);
});

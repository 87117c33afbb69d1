import { expect, test } from 'vitest';
import { checkedSecrets } from './secret-flags.ts';

test('a host has one spelling, and a secret may have several hosts', () => {
  const given = ['A@API.test.', 'A@api.test', 'A@files.test', 'B'];
  expect(checkedSecrets(given, 'auto')).toEqual(['A@api.test', 'A@files.test', 'B']);
});

test.each([
  [['A=hunter2'], 'not its value'],
  [['me:hunter2@api.test'], 'not its value'],
  [['A@'], "a host's name"],
  [['A@https://me:hunter2@api.test/v1'], 'no scheme'],
  [['A@api.test:8443'], 'port'],
  [['A@*.api.test'], "a host's name"],
  [['A@localhost:3000'], 'with --port'],
  [['A', 'A@api.test'], 'Give one of the two'],
])('%j is refused with the fix, and no value is repeated', (given, fix) => {
  expect(() => checkedSecrets(given, 'auto')).toThrow(fix);
  expect(() => checkedSecrets(given, 'auto')).not.toThrow('hunter2');
});

test('with the sandbox off, only a whole secret can be passed', () => {
  expect(checkedSecrets(['A'], 'off')).toEqual(['A']);
  expect(() => checkedSecrets(['A@api.test'], 'off')).toThrow('needs the sandbox');
});

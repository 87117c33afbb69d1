import { expect, test } from 'vitest';
import { AnswerKeys, QUIET_MILLISECONDS as QUIET } from './answer-keys.ts';

const YES = '\u0019';
const SHOWN = 10_000;

test.each([
  [YES, 'once'],
  ['\u000f', 'session'],
  ['\u000e', 'no'],
  ['\u001b[121;5u', 'once'],
  ['\u001b[121;133u', 'once'],
  ['\u001b[27;5;111~', 'session'],
])('%j by itself answers %s', (key, answer) => {
  expect(new AnswerKeys().read(key, SHOWN + QUIET, SHOWN)).toBe(answer);
});

test('no other key answers, however long the pause, and nor does a paste', () => {
  const characters = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
  const inputs = [...characters, 'yes\r', `a${YES}`, `\u001b[200~${YES}\u001b[201~`, '\u001b[A'];
  const answering = inputs.filter((input) => new AnswerKeys().read(input, 10 * SHOWN, SHOWN));
  expect(answering).toEqual(['\u000e', '\u000f', YES]);
});

test('with no question, the keys are for Hermes', () => {
  expect(new AnswerKeys().read(YES, SHOWN, undefined)).toBeUndefined();
});

test('a yes is too soon just after the question or another key, and a no never is', () => {
  const keys = new AnswerKeys();
  expect(keys.read(YES, SHOWN + QUIET - 1, SHOWN)).toBe('too_soon');
  keys.read('a', 2 * SHOWN, SHOWN);
  expect(keys.read(YES, 2 * SHOWN + QUIET - 1, SHOWN)).toBe('too_soon');
  expect(keys.read('\u000e', 2 * SHOWN + QUIET, SHOWN)).toBe('no');
});

test('a key that is held down answers one question', () => {
  const keys = new AnswerKeys();
  const pressed = SHOWN + QUIET;
  expect(keys.read(YES, pressed, SHOWN)).toBe('once');
  for (let repeat = pressed + 660; repeat < 2 * SHOWN; repeat += 40)
    expect(keys.read(YES, repeat, pressed)).toBe('too_soon');
});

test("the terminal's own reports are not typing", () => {
  const keys = new AnswerKeys();
  keys.read('\u001b[I\u001b[12;1R', 2 * SHOWN, SHOWN);
  expect(keys.read(YES, 2 * SHOWN + 1, SHOWN)).toBe('once');
});

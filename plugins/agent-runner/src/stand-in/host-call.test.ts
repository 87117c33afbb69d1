import { expect, test } from 'vitest';
import { readHostCall } from './host-call.ts';

const read = (words: string, prompt = 'Hello') =>
  readHostCall(words.split(' ').map((word) => (word === 'PROMPT' ? prompt : word)));

test.each([
  ['chat --yolo --accept-hooks -Q --source tool -q PROMPT', { role: 'worker' }],
  ['chat -Q --source tool -q PROMPT', { role: 'investigator' }],
  ['chat -Q --source tool --max-turns 1 -q PROMPT --model m', { role: 'model', model: 'm' }],
  ['chat --yolo -Q --source tool --max-turns 9 -q PROMPT', { role: 'model' }],
  ['--profile p chat --resume r -Q --source tool -q PROMPT', { profile: 'p', resume: 'r' }],
  ['chat -Q --source tool -q --yolo', { role: 'investigator', prompt: '--yolo' }],
])('%s is read', (words, expected) => {
  expect(read(words)).toMatchObject(expected);
});

test.each([
  '--version',
  'gateway run',
  'chat -q PROMPT',
  'chat -Q --source tool',
  'chat -Q --source tool -q',
  'chat -Q --source tool -q PROMPT --toolsets all',
  'chat -Q --source tool -q PROMPT -q PROMPT',
])('%s is refused', (words) => {
  expect(() => read(words)).toThrow('only as Ouroboros calls it');
});

test("a worker is known by its goal and criterion, not by Ouroboros's standing instructions", () => {
  const prompt =
    '## System Instructions\nBe good.\n\n## Goal\nPaint.\n\nIn red.\n\n## Task Type\ncode\n\n## AC\nIt is dry.\n\n## More';
  expect(read('chat --yolo -Q --source tool -q PROMPT', prompt)).toMatchObject({
    goal: 'Paint.\n\nIn red.',
    step: 'It is dry.',
  });
  expect(read('chat -Q --source tool -q PROMPT', '<system>\nYou judge.\n</system>')).toMatchObject({
    goal: null,
    step: 'You judge.',
  });
});

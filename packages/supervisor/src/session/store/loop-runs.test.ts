import { expect, test } from 'vitest';
import { leadOf } from './loop-runs.ts';
import type { Summary } from './summary.ts';

test.each([
  ['model completed, worker completed, model completed', 1],
  ['model completed, worker completed, model cancelled', 1],
  ['model cancelled, worker completed', 1],
  ['worker completed, model running', 1],
  ['worker completed, model failed', 1],
  ['worker cancelled, worker completed, model cancelled', 0],
  ['model cancelled, model completed', 0],
])('of %s, number %i stands for the run', (steps, lead) => {
  const members = steps.split(', ').map((step) => {
    const [role, status] = step.split(' ');
    return { status, call: { role } } as Summary;
  });
  expect(leadOf(members)).toBe(members[lead]);
});

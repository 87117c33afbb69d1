import { mkdirSync } from 'node:fs';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test, vi } from 'vitest';
import { started } from '../../../test/records.ts';
import { findSession } from './find.ts';
import { SessionLog } from '../log/log.ts';
import { Session } from './store.ts';

function finder(): (name: string) => string {
  const stateDir = scratch();
  onTestFinished(() => void vi.useRealTimers());
  for (const [day, id] of [
    'abc000000000',
    'ffe000000000',
    'abd000000000',
    'abc000000000',
  ].entries()) {
    vi.setSystemTime(new Date(2026, 0, day + 1));
    const session = new Session(stateDir, id);
    mkdirSync(session.folder, { recursive: true });
    new SessionLog(session.path('log')).append(started());
  }
  return (name) => findSession(stateDir, name, 'ooo hermes').id;
}

test('a unique prefix names a session, and "last" the one that was launched or resumed last', () => {
  const find = finder();
  expect(['f', 'abd', 'last'].map(find)).toEqual(['ffe000000000', 'abd000000000', 'abc000000000']);
});

test.each([
  ['ab', 'starts 2 session ids'],
  ['0', 'No session "0"'],
  ['', 'No session ""'],
  ['../sessions', 'No session'],
])('"%s" is refused', (name, message) => {
  const find = finder();
  expect(() => find(name)).toThrow(message);
});

test.each([
  [['model', 'worker', 'model'], 1],
  [['model', 'model'], 1],
  [['worker', 'worker'], 1],
] as const)('of an Ouroboros run whose %j are running, "last" is number %i', (roles, meant) => {
  const stateDir = scratch();
  onTestFinished(() => void vi.useRealTimers());
  for (const [index, role] of roles.entries()) {
    vi.setSystemTime(new Date(2026, 0, index + 1));
    const session = new Session(stateDir, `${index}`.repeat(12));
    mkdirSync(session.folder, { recursive: true });
    const call = { run: 'one', role, goal: null, step: 'A step.' };
    new SessionLog(session.path('log')).append(started({ call }));
  }
  expect(findSession(stateDir, 'last', 'ooo hermes').id).toBe(`${meant}`.repeat(12));
});

import { expect, test } from 'vitest';
import { launchOf, started } from '../../test/records.ts';
import { idleLimit } from './idle.ts';

const DAY = 24 * 3600 * 1000;

function chat(attached: boolean) {
  const armed = { type: 'gate_armed', backend: 'local', backend_host: null } as const;
  const launch = launchOf(started(), armed, { type: 'attendance', attached });
  return { launches: [launch], last: launch.latest.attendance };
}

test('a detached chat ends a day after its last record', () => {
  expect(idleLimit(chat(false), DAY - 1)).toBeUndefined();
  expect(idleLimit(chat(false), DAY)?.message).toContain('24 hours');
});

test('an attached chat is never idle', () => {
  expect(idleLimit(chat(true), 30 * DAY)).toBeUndefined();
});

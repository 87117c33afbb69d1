import { expect, test } from 'vitest';
import { asked, launchOf, started } from '../../test/records.ts';
import { idleLimit } from './idle.ts';
import type { SessionEvent } from './log/events.ts';

const DAY = 24 * 3600 * 1000;

function chat(attached: boolean, ...more: SessionEvent[]) {
  const armed = { type: 'gate_armed', backend: 'local', backend_host: null } as const;
  const launch = launchOf(started(), armed, { type: 'attendance', attached }, ...more);
  return { launches: [launch], last: launch.latest.attendance };
}

test('a detached chat ends a day after its last record', () => {
  expect(idleLimit(chat(false), DAY - 1)).toBeUndefined();
  expect(idleLimit(chat(false), DAY)?.message).toContain('24 hours');
});

test('a chat that is attached, or holds a call, is never idle', () => {
  expect(idleLimit(chat(false, asked('rm -rf old')), 30 * DAY)).toBeUndefined();
  expect(idleLimit(chat(true), 30 * DAY)).toBeUndefined();
});

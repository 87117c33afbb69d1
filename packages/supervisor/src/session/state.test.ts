import { expect, test } from 'vitest';
import { AGENT, launchOf, started } from '../../test/records.ts';
import type { SessionEvent } from './log/events.ts';

const call = (call_id: string) => ({ ...AGENT, call_id, tool: 'write_file' });

function allowed(id: string, path: string): SessionEvent {
  const lists = { scopes: [], reads: [], writes: [path], contacts: [], changes: [] };
  return { type: 'tool_allowed', ...call(id), summary: '', args: { text: '' }, ...lists };
}

function finished(id: string, more = {}): SessionEvent {
  return {
    type: 'tool_finished',
    ...call(id),
    status: 'ok',
    duration_ms: 1,
    result: { text: '' },
    ...more,
  };
}

const FULL = { failure: 'No space left on device' };

test.each([
  ['that failed', [allowed('1', '/a'), finished('1', FULL)], []],
  ['that failed by its status alone', [allowed('1', '/a'), finished('1', { status: 'error' })], []],
  ['that never finished', [allowed('1', '/a')], ['/a']],
  [
    'that worked, then failed',
    [allowed('1', '/a'), finished('1'), allowed('2', '/a'), finished('2', FULL)],
    ['/a'],
  ],
  [
    'that worked while another failed',
    [allowed('1', '/a'), allowed('2', '/a'), finished('2'), finished('1', FULL)],
    ['/a'],
  ],
])('a write %s', (_case, events, writes) => {
  expect([...launchOf(started(), ...events).writes]).toEqual(writes);
});

import { expect, test } from 'vitest';
import { AGENT, identified, launchOf, started } from '../../test/records.ts';
import type { SessionEvent } from '../session/log/events.ts';
import { activityOf } from './progress.ts';

const CALL = { ...AGENT, call_id: 'call-1', tool: 'terminal' };
const STEPS: [string, SessionEvent][] = [
  ['starting Hermes', identified],
  ['waiting for the model', { type: 'turn_started', ...AGENT, text: { text: 'Sync.' } }],
  [
    'running terminal make sync',
    {
      type: 'tool_allowed',
      ...CALL,
      summary: 'make sync',
      args: { text: '{}' },
      scopes: ['shell:execute'],
      reads: [],
      writes: [],
      contacts: [],
      changes: [],
    },
  ],
  [
    'waiting for the model',
    { type: 'tool_finished', ...CALL, status: 'ok', duration_ms: 1, result: { text: '' } },
  ],
  ['writing the handoff', { type: 'hermes_exited', code: 0, signal: null, last_output: '' }],
];

test('a record that only adds detail leaves what a launch is doing as it was', () => {
  const events = [started()];
  for (const [activity, step] of STEPS) {
    events.push(step);
    expect(activityOf(launchOf(...events))).toBe(activity);
    events.push({ type: 'host_contacted', host: 'api.example.com' });
    expect(activityOf(launchOf(...events))).toBe(activity);
  }
});

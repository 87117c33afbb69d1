import { expect, test } from 'vitest';
import { AGENT, identified, launchOf, started } from '../../test/records.ts';
import { usageOf } from '../report/session-report.ts';
import { endingOf, launchExitCode } from './ending.ts';
import type { SessionEvent } from './log/events.ts';

const exited = (code: number | null, signal: string | null = null): SessionEvent => ({
  type: 'hermes_exited',
  code,
  signal,
  last_output: '',
});
const failed = (status_code: number): SessionEvent => ({
  type: 'model_failed',
  ...AGENT,
  status_code,
  message: '',
});
const replied = (cost_usd: number | null): SessionEvent => ({
  type: 'model_replied',
  ...AGENT,
  usage: { input_tokens: 5, output_tokens: 1, cache_read_tokens: 3, cache_write_tokens: 0 },
  cost_usd,
  text: { text: '' },
});
const answered = (role: 'agent' | 'subagent' | 'background', completed = true): SessionEvent[] => [
  { type: 'answered', ...AGENT, role, text: { text: 'Done.' } },
  { type: 'turn_ended', ...AGENT, role, completed },
];
const timeout: SessionEvent = { type: 'stop_requested', reason: 'timeout', message: '' };

test.each<[string, SessionEvent[], string, number]>([
  ['an answer', [identified, ...answered('agent'), exited(0)], 'answered', 0],
  ['an answer, then a dead supervisor', [identified, ...answered('agent')], 'answered', 0],
  [
    'an answer, then the time limit',
    [identified, ...answered('agent'), timeout, exited(130)],
    'answered',
    0,
  ],
  [
    'the time limit, then an answer',
    [identified, timeout, ...answered('agent'), exited(0)],
    'timeout',
    124,
  ],
  [
    'exit 0 after an unfinished turn',
    [identified, ...answered('agent', false), exited(0)],
    'hermes_failed',
    1,
  ],
  [
    "exit 0 after only a subagent's answer",
    [identified, ...answered('subagent'), exited(0)],
    'hermes_failed',
    1,
  ],
  [
    "exit 0 after only a review's answer",
    [identified, ...answered('background'), exited(0)],
    'hermes_failed',
    1,
  ],
  ['exit 0 after a 401', [identified, failed(401), exited(0)], 'provider_auth', 1],
  [
    'a 500 that a retry mended',
    [identified, failed(500), replied(null), exited(1)],
    'hermes_failed',
    1,
  ],
  ['exit 0 with no word from the gate', [exited(0)], 'gate_not_loaded', 1],
  ['a signal', [identified, exited(null, 'SIGKILL')], 'hermes_killed', 1],
  ['silence', [identified], 'supervisor_died', 1],
])('%s', (_name, events, reason, exitCode) => {
  const ending = endingOf(launchOf(started(), ...events));
  expect([ending.reason, launchExitCode(ending.status, ending.reason)]).toEqual([reason, exitCode]);
});

test.each([
  [[], null],
  [[0], 0],
  [[0.1, 0.2], 0.3],
  [[0.1, null], null],
])('replies that cost %j come to %j', (costs, total) => {
  const usage = usageOf([launchOf(started(), ...costs.map(replied))]);
  expect(usage).toMatchObject({ cost_usd: total, total_tokens: 9 * costs.length });
});

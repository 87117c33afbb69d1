import { readHandoff } from '@ouroboros-hermes/core';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { fixturePath } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { AGENT, grantOf, identified, launchOf, started } from '../../test/records.ts';
import type { SessionEvent } from '../session/log/events.ts';
import { readLog } from '../session/log/log.ts';
import { deriveState } from '../session/state.ts';
import { changedWords, contactedWords, secretWords } from './outside-words.ts';
import { networkReport, secretsReport } from './outside.ts';

const armed: SessionEvent = { type: 'gate_armed', backend: 'local', backend_host: null };
const sandboxed: SessionEvent = { type: 'sandbox_opened' };
const line = { host: 'api.test', method: 'POST', path: '/a' };
const reached: SessionEvent = { type: 'host_contacted', host: 'api.test', opaque: false };
const posted: SessionEvent = { type: 'request_sent', ...line, writes: true, secrets: [] };
const answered = (status: number): SessionEvent => ({ type: 'write_answered', ...line, status });

function called(tool: string, scope: Scope, status: string, text = ''): SessionEvent[] {
  const call = { ...AGENT, call_id: '1', tool };
  const systems = { reads: [], writes: [], contacts: ['api.test'], changes: ['api.test'] };
  return [
    { type: 'tool_allowed', ...call, summary: '', args: { text: '' }, scopes: [scope], ...systems },
    { type: 'tool_finished', ...call, status, duration_ms: 1, result: { text } },
  ] as SessionEvent[];
}

const asked: SessionEvent = {
  type: 'model_called',
  ...AGENT,
  model: 'm',
  provider: 'custom',
  host: 'api.test',
};
const failed = (status_code: number | null): SessionEvent => ({
  type: 'model_failed',
  ...AGENT,
  status_code,
  message: '',
});

const NAMED = 'not known: api.test (named by a call, but not seen)';
const NO_SUCCESS = 'not known: api.test (a write was sent, and no success seen)';
const OPAQUE = 'not known: api.test (encrypted, or not HTTP)';

test.each<[string, SessionEvent[], contacted: string, changed: string]>([
  ['nothing', [], 'none', 'none'],
  ['a host that is down', [{ type: 'host_unreached', host: 'api.test' }], 'none', 'none'],
  ['a command that only names a host', called('terminal', 'shell:execute', 'ok'), 'none', 'none'],
  ['a write', [reached, posted, answered(201)], 'api.test', 'api.test (POST /a)'],
  ['a write that failed', [reached, posted, answered(500)], 'api.test', NO_SUCCESS],
  ['a write that was sent elsewhere', [reached, posted, answered(308)], 'api.test', NO_SUCCESS],
  ['a write with no answer', [reached, posted], 'api.test', NO_SUCCESS],
  ['a tunnel', [reached, { ...reached, opaque: true }], 'api.test', OPAQUE],
  ['a contact in an older log', [{ type: 'host_contacted', host: 'api.test' }], 'api.test', OPAQUE],
  ['a tool that worked', called('send_message', 'slack:write', 'ok'), 'api.test', 'api.test'],
  ['a tool that failed', called('send_message', 'slack:write', 'error'), NAMED, NAMED],
  [
    'a page that was not got',
    called('web_extract', 'network:read', 'ok', '{"results": [{"error": "No such host"}]}'),
    NAMED,
    NAMED,
  ],
  ['a provider that is down', [asked, failed(null)], NAMED, 'none'],
  ['a provider that refuses', [asked, failed(401)], 'api.test', 'none'],
  [
    'a full record',
    [{ type: 'record_full', of: 'requests' }],
    'none',
    'not known: later writes (too many to list)',
  ],
])('the audit of %s', (_what, events, contacted, changed) => {
  const launch = launchOf(
    started({ grant: grantOf(['shell:execute']) }),
    sandboxed,
    armed,
    ...events,
  );
  const network = networkReport([launch], launch);
  expect([contactedWords(network), changedWords(network)]).toEqual([contacted, changed]);
});

test('a secret is brokered only under a sandbox, and the audit says where it went', () => {
  const environment = { hermes: [], commands: [], secrets: ['T'], withheld: [] };
  const brokered = [{ name: 'T', hosts: ['api.test'] }];
  const start = [started(), { ...identified, environment, brokered } as SessionEvent, armed];
  const used = launchOf(...start, sandboxed, reached, { ...posted, secrets: ['T'] });
  expect(
    [launchOf(...start), launchOf(...start, sandboxed), used].map(secretsReport).map(secretWords),
  ).toEqual([
    'T (passed whole)',
    'T (brokered for api.test; not sent)',
    'T (brokered for api.test)',
  ]);
  expect(contactedWords(networkReport([used], used))).toBe('api.test (POST /a)');
});

test('a session of release 0.1.0 keeps the systems that it reported', () => {
  const folder = fixturePath('release-0.1.0', 'project', 'session');
  const { launches } = deriveState(readLog(`${folder}/log.jsonl`).records);
  const { systems_contacted, systems_changed } = readHandoff(folder);
  expect(networkReport(launches, launches.at(-1)!)).toMatchObject({
    systems_contacted,
    systems_changed,
  });
});

import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { expect, test } from 'vitest';
import { AGENT, asked, grantOf, launchOf, started } from '../../test/records.ts';
import { defaultSettings } from '../launch/base-settings.ts';
import type { SessionEvent } from '../session/log/events.ts';
import { Session } from '../session/store/store.ts';
import { type EndReason, END_REASONS } from '../terms/stop.ts';
import { listRow } from './list-row.ts';

const BASIC: Scope[] = ['filesystem:read', 'hermes:launch'];

const CALL = { ...AGENT, call_id: 'call-1', tool: 'terminal', summary: 'make', args: { text: '' } };
const denied = (scope: Scope): SessionEvent => ({
  type: 'tool_denied',
  ...CALL,
  reason: 'scope_not_granted',
  scopes: [scope],
  message: `this call needs ${scope}.`,
});
const ended = (reason: EndReason = 'answered'): SessionEvent => ({
  type: 'launch_ended',
  status: END_REASONS[reason],
  reason,
  message: 'Why.\nAt length.',
  processes_ended: 0,
});
const closed = (by: 'key' | 'timeout', question: number): SessionEvent => ({
  type: 'confirmation',
  ...CALL,
  scopes: ['system:destructive'],
  answer: 'no',
  question,
  by,
});

function row(...events: SessionEvent[]) {
  return listRow(new Session('/state', 'abc'), {
    launches: [launchOf(...events)],
    last: undefined,
  });
}
const steps = (...events: SessionEvent[]): string[] | undefined =>
  row(...events)?.need?.next_commands.map(({ command }) => command);

test('one command trusts, confirms and carries on with what was denied', () => {
  expect(row(started(), denied('github:write'), ended())).toMatchObject({
    denials: 1,
    need: { kind: 'denied', message: 'terminal `make`: this call needs github:write.' },
  });
  expect(steps(started(), denied('github:write'), ended())).toEqual([
    'ooo plugin trust hermes-agent-runner --scope github:write && ooo hermes resume abc --confirm github:write',
  ]);
});

test('it brings back nothing that a flag or a policy left out', () => {
  const deny: Scope[] = ['shell:execute', 'network:read'];
  const narrowing = { only: null, deny, tools: null };
  const grant = grantOf([...BASIC, ...deny], { narrowing });
  const settings = { ...defaultSettings('/work'), narrowing };
  const rest = [denied('shell:execute'), ended()];
  expect(steps(started({ grant, settings }), ...rest)).toEqual(['ooo hermes status abc']);
  const bounds = [{ source: '/work/hermes-policy.yaml', deny }];
  expect(steps(started({ grant: { ...grant, bounds }, settings }), ...rest)).toEqual([
    'ooo hermes status abc',
  ]);
});

test.each<[EndReason, string | undefined]>([
  ['answered', undefined],
  ['stopped', undefined],
  ['timeout', 'failed'],
  ['script_denied', 'denied'],
])('a launch that ended as %s needs: %s', (reason, kind) => {
  const need = row(started(), ended(reason))?.need;
  expect([need?.kind, need?.message]).toEqual([kind, kind && 'Why.']);
});

test('a host that the sandbox refused is a denial too', () => {
  const refused = { type: 'host_refused', host: 'a.test', reason: 'scope_not_granted' } as const;
  expect(row(started(), refused, ended())).toMatchObject({ denials: 1, need: { kind: 'denied' } });
  expect(steps(started(), refused, ended())?.[0]).toContain('--scope network:read && ');
});

test('a held call can be answered from its row only if that shows it whole', () => {
  const number = launchOf(started(), asked('')).latest.approval_requested!.sequence;
  expect(steps(started(), asked('rm -rf old'))).toEqual([
    `ooo hermes answer abc once --question ${number}`,
    `ooo hermes answer abc no --question ${number}`,
  ]);
  for (const command of ['ls\nrm -rf old', `ls ${'a'.repeat(200)}; rm -rf old`])
    expect(steps(started(), asked(command))).toEqual(['ooo hermes status abc']);
  expect(steps(started(), asked('rm -rf old'), closed('key', number))).toBeUndefined();
});

test('a call that the user declined is no news, and one that they missed is', () => {
  const after = (by: 'key' | 'timeout') =>
    row(started(), asked('rm'), closed(by, 2), denied('system:destructive'), ended('closed'))?.need;
  expect([after('key'), after('timeout')?.kind]).toEqual([undefined, 'denied']);
});

test('changed files are counted only where that is known', () => {
  const none = { reads: [], writes: [], contacts: [], changes: [] };
  const ran: SessionEvent = { type: 'tool_allowed', ...CALL, ...none, scopes: ['shell:execute'] };
  const changed: SessionEvent = {
    type: 'workspace_changed',
    files: [{ path: '/work/a', change: 'added', sha256: null }],
    unlisted: { added: 0, modified: 2, deleted: 0 },
    complete: true,
  };
  const counts = [[], [ended()], [ran, ended()], [ran, changed, ended()]].map(
    (events) => row(started(), ...events)?.files_changed,
  );
  expect(counts).toEqual([undefined, 0, undefined, 3]);
});

import { expect, test } from 'vitest';
import { AGENT, grantOf, launchOf, started } from '../../test/records.ts';
import type { Events, SessionEvent } from '../session/log/events.ts';
import { Session } from '../session/store/store.ts';
import { awaitedConfirmations, commandsAfter } from './next-commands.ts';

const denied = (denial: Partial<Events['tool_denied']>): SessionEvent => ({
  type: 'tool_denied',
  ...AGENT,
  call_id: '',
  tool: 'terminal',
  summary: '',
  args: { text: '' },
  reason: 'scope_not_granted',
  scopes: [],
  message: '',
  ...denial,
});

function commands(...events: SessionEvent[]): string[] {
  const ended = {
    type: 'launch_ended',
    status: 'completed',
    reason: 'answered',
    message: '',
    processes_ended: 0,
  } as const;
  return commandsAfter(new Session('/state', 'abc'), launchOf(...events, ended)).map(
    ({ command }) => command,
  );
}

test('what was missing is granted, but not what was left out, and what lasts for one launch is repeated', () => {
  const narrowing = {
    only: null,
    deny: ['shell:execute' as const, 'network:write' as const],
    tools: null,
  };
  const grant = grantOf(['hermes:launch', 'shell:execute', 'slack:write'], {
    narrowing,
    confirmed: ['slack:write'],
  });
  expect(
    commands(
      started({ grant, secrets: ['A_TOKEN'] }),
      denied({ scopes: ['github:write'] }),
      denied({ scopes: ['shell:execute', 'email:write'] }),
      denied({ scopes: ['network:write'] }),
    ),
  ).toEqual([
    'ooo plugin trust hermes-agent-runner --scope github:write',
    'ooo hermes resume abc --confirm github:write --confirm slack:write --secret A_TOKEN',
  ]);
});

test('the trust command names a record that is not in the default place', () => {
  const grant = grantOf(['hermes:launch'], { record_flags: ['--lockfile', '/my own.lock'] });
  expect(commands(started({ grant }), denied({ scopes: ['shell:execute'] }))[0]).toBe(
    "ooo plugin trust hermes-agent-runner --scope shell:execute --lockfile '/my own.lock'",
  );
});

test('with no trust record, the command allows instead, and keeps its state folder', () => {
  const invocation = { program: 'ooo-hermes', command: 'run', state_dir: '/my state', run_id: '' };
  const grant = grantOf(['hermes:launch'], { basis: 'allow' });
  expect(commands(started({ grant, invocation }), denied({ scopes: ['network:read'] }))).toEqual([
    "ooo-hermes resume abc --allow hermes:launch,network:read --state-dir '/my state'",
  ]);
});

test('a folder is offered once, and nothing is offered for what no grant allows', () => {
  const outside = denied({
    reason: 'outside_workspace',
    scopes: ['filesystem:read'],
    folder: '/data',
  });
  expect(commands(started(), outside, outside)).toEqual(['ooo hermes resume abc --add-dir /data']);
  expect(commands(started(), denied({ reason: 'protected_path' }))).toEqual([]);
});

test('a host or a tool that was left out is not advised', () => {
  const narrowing = { only: null, deny: [], tools: ['mcp__a'], hosts: ['a.test'] };
  const denials = [
    denied({ reason: 'host_not_listed', host: 'b.test' }),
    denied({ reason: 'tool_not_listed' }),
  ];
  expect(
    commands(started({ grant: grantOf(['hermes:launch'], { narrowing }) }), ...denials),
  ).toEqual([]);
});

test('a chat that is carried on by --allow can still ask for what it could ask for', () => {
  const invocation = { program: 'ooo-hermes', command: 'chat', state_dir: null, run_id: '' };
  const grant = grantOf(['hermes:launch', 'github:write'], { basis: 'allow', attended: true });
  expect(commands(started({ grant, invocation }), denied({ scopes: ['network:read'] }))).toEqual([
    'ooo-hermes chat abc --allow hermes:launch,network:read,github:write',
  ]);
});

test.each([
  ['completed', 'answered', ['github:write']],
  ['blocked', 'denial_loop', ['github:write']],
  ['blocked', 'trust_revoked', []],
  ['cancelled', 'interrupted', []],
  ['failed', 'cost_limit', []],
] as const)(
  'after %s (%s), a yes is sought only where it would be enough',
  (status, reason, expected) => {
    const launch = launchOf(
      started({ grant: grantOf(['hermes:launch', 'github:write', 'slack:write']) }),
      denied({ scopes: ['github:write'] }),
      denied({ scopes: ['slack:write', 'shell:execute'] }),
      denied({ scopes: ['email:write'] }),
      { type: 'launch_ended', status, reason, message: '', processes_ended: 0 },
    );
    expect(awaitedConfirmations(launch)).toEqual(expected);
  },
);

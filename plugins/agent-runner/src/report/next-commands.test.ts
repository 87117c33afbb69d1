import { expect, test } from 'vitest';
import { AGENT, grantOf, launchOf, started } from '../../test/records.ts';
import type { Events, SessionEvent } from '../session/events.ts';
import { Session } from '../session/store.ts';
import { nextCommands } from './next-commands.ts';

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
  return nextCommands(new Session('/state', 'abc'), launchOf(...events, ended)).map(
    ({ command }) => command,
  );
}

test('every obstacle to a denied scope is lifted, and what lasts for one launch is repeated', () => {
  const narrowing = { only: null, deny: ['shell:execute' as const], tools: null };
  const grant = grantOf(['hermes:launch', 'shell:execute', 'slack:write'], {
    narrowing,
    confirmed: ['slack:write'],
  });
  expect(
    commands(
      started({ grant, secrets: ['A_TOKEN'] }),
      denied({ scopes: ['shell:execute', 'github:write'] }),
    ),
  ).toEqual([
    'ooo plugin trust hermes-agent-runner --scope github:write',
    'ooo hermes resume abc --only hermes:launch,shell:execute,github:write,slack:write --confirm github:write --confirm slack:write --secret A_TOKEN',
  ]);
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

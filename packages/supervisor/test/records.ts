import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { defaultSettings } from '../src/launch/base-settings.ts';
import type { Grant } from '../src/terms/grant.ts';
import { EMPTY_CHAIN, seal } from '../src/session/log/chain.ts';
import type { Events, SessionEvent } from '../src/session/log/events.ts';
import { deriveState, type Launch } from '../src/session/state.ts';

// Builders of log records, for tests that need no Hermes.

export const AGENT = { conversation: 'talk-1', role: 'agent' } as const;

export function grantOf(trusted: readonly Scope[], more: Partial<Grant> = {}): Grant {
  const narrowing = { only: null, deny: [], tools: null };
  return { basis: 'trust', trusted: [...trusted], narrowing, confirmed: [], ...more };
}

export function started(more: Partial<Events['launch_started']> = {}): SessionEvent {
  return {
    type: 'launch_started',
    schema_version: '1.0',
    session_id: 'abcdef012345',
    runner_version: '0.1.0',
    invocation: { program: 'ooo hermes', command: 'run', state_dir: null, run_id: 'run-1' },
    prompt: { text: 'Do the task.' },
    is_task: true,
    bundles: [],
    settings: defaultSettings('/work'),
    executable: '/bin/hermes',
    grant: grantOf(['filesystem:read', 'hermes:launch']),
    secrets: [],
    resumes: null,
    supervisor: { pid: 1, started: 'never' },
    mark: '1',
    runtime_folder: '/nowhere',
    ...more,
  };
}

export const identified: SessionEvent = {
  type: 'hermes_identified',
  version: '0.19.0',
  install: '/opt/hermes',
  git_commit: null,
  home: '/home/me/.hermes/profiles/north',
  environment: { hermes: [], commands: [], secrets: [], withheld: [] },
  bypasses: [],
};

export function asked(command: string): SessionEvent {
  return {
    type: 'approval_requested',
    conversation: AGENT.conversation,
    call_id: 'call-1',
    tool: 'terminal',
    summary: command,
    call: { text: command },
    scopes: ['system:destructive'],
    until: '2100-01-01T00:00:00.000Z',
  };
}

export function launchOf(...events: SessionEvent[]): Launch {
  let head = EMPTY_CHAIN;
  const records = events.map((event) => {
    const { record } = seal(event, head, new Date(0));
    head = record;
    return record;
  });
  return deriveState(records).launches.at(-1)!;
}

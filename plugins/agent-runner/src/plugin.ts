import type { Command, Plugin } from '@ouroboros-hermes/core';
import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { NAMESPACE, RUNNER } from '@ouroboros-hermes/supervisor/author';
import { COMMANDS } from './commands/declarations.ts';
import { INSTALL_COMMANDS } from './install/commands.ts';
import { blameState } from '@ouroboros-hermes/supervisor/session/store/unusable-state';

export const plugin: Plugin = {
  ...RUNNER,
  namespace: NAMESPACE,
  binary: 'ooo-hermes',
  description:
    'Runs Hermes Agent under a grant: every tool call gated, every run bounded, resumable and on record.',
  sourcePath: 'plugins/agent-runner',
  entrypoint: 'node start.js',
  capabilities: [
    { name: 'runtime', access: 'execute', reason: 'Start and supervise Hermes.' },
    { name: 'ledger', access: 'write', reason: 'Record each decision of the gate.' },
    { name: 'state', access: 'write', reason: 'Keep sessions, to show and resume them.' },
    {
      name: 'provenance',
      access: 'write',
      reason: 'Record which Hermes ran, and what it touched.',
    },
    {
      name: 'handoff',
      access: 'attach',
      reason: 'Attach the result of every run, whole or partial.',
    },
    { name: 'progress', access: 'write', reason: 'Show tool calls as they happen.' },
  ],
  // A required scope gates every command, `stop` included, so only the least one is.
  permissions: Object.entries(SCOPES).map(([scope, { risk, description, confirmed }]) => ({
    scope,
    risk,
    required: scope === 'filesystem:read',
    reason: `Lets the agent ${description}.${confirmed ? ' Each run must also confirm it.' : ''}`,
  })),
  commands: [...COMMANDS, ...INSTALL_COMMANDS].map(blamingState),
};

function blamingState(command: Command): Command {
  return {
    ...command,
    async run(input, context) {
      try {
        return await command.run(input, context);
      } catch (error) {
        throw blameState(error, context.host.stateDir);
      }
    },
  };
}

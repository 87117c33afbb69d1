import { existsSync } from 'node:fs';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { installCommands } from '@ouroboros-hermes/core/install/commands';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { runtimeFile } from '../runtime/files.ts';

const READING: Scope[] = ['filesystem:read', 'hermes:launch'];

// None holds a scope that needs confirming: a run that wants one says so, with the command.
const GRANTS: { reason: string; scopes: Scope[] }[] = [
  { reason: 'For reading, where Hermes sees the workspace and changes nothing:', scopes: READING },
  {
    reason: 'For coding, where it also edits the workspace, runs commands and fetches packages:',
    scopes: [...READING, 'filesystem:write', 'shell:execute', 'network:read', 'github:read'],
  },
  {
    reason:
      'For assistant work, where it writes, searches, remembers and delegates, with no shell:',
    scopes: [...READING, 'filesystem:write', 'network:read', 'hermes:memory', 'hermes:delegate'],
  },
];

export const INSTALL_COMMANDS = installCommands({
  // This code runs from `dist/`.
  packageFolder: new URL('..', import.meta.url),
  grants: GRANTS,
  runningWork: async (context) => (await import('./running-sessions.ts')).runningSessions(context),
  assertRemovable({ host }) {
    // Its launcher would fail every run of Ouroboros's, with nothing left to turn it off.
    if (!existsSync(runtimeFile(host.stateDir, 'record'))) return;
    const message = 'Ouroboros starts Hermes through this plugin. First: ooo-hermes runtime off';
    throw new CommandError('runtime_on', message, EXIT.failed);
  },
});

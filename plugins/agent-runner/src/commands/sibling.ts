import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError, EXIT, type ExitCode } from '@ouroboros-hermes/core/errors';
import { findOoo } from '@ouroboros-hermes/core/host/find-program';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { readTrust } from '@ouroboros-hermes/core/host/trust';
import { trustCommand } from '@ouroboros-hermes/core/host/trust-command';

/** Each of our words, and the command that the sibling's manifest declares for it. */
const SIBLINGS = {
  skills: {
    plugin: 'hermes-skill-assimilator',
    namespace: 'hermes-skill',
    commands: new Map(
      Object.entries({ inspect: 'inspect', import: 'convert', catalog: 'catalog' }),
    ),
  },
  cron: {
    plugin: 'hermes-automation-adapter',
    namespace: 'hermes-cron',
    commands: new Map(Object.entries({ inspect: 'inspect-jobs', import: 'import', plan: 'plan' })),
  },
};

/** Goes through the host, so that the sibling runs under its own trust and never under ours. */
export async function callSibling(
  name: keyof typeof SIBLINGS,
  [word = '', ...rest]: readonly string[],
  { host, signal }: CommandContext,
): Promise<CommandResult> {
  const { plugin, namespace, commands } = SIBLINGS[name];
  const command = commands.get(word);
  if (!command)
    throw new CommandError(
      'usage',
      `After "${name}" comes one of: ${[...commands.keys()].join(', ')}.`,
    );
  requireUsable(SIBLINGS[name], host);
  const ooo = findOoo(`Reaching ${plugin}`, host);

  const {
    OUROBOROS_PLUGIN_HOME: _home,
    OUROBOROS_PLUGIN_WORKDIR: _workdir,
    OUROBOROS_PLUGIN_OUTPUT_DIR: _output,
    ...env
  } = host.env;
  // The host would answer `--help` itself, and it drops the first `--`.
  const child = spawn(ooo, [namespace, command, '--', ...rest], {
    cwd: host.workdir,
    env,
    signal,
    stdio: ['inherit', 'pipe', 'pipe'],
  });
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { relay: { stdout, stderr }, exitCode: (child.exitCode ?? EXIT.failed) as ExitCode };
}

function requireUsable(
  { plugin, namespace }: { plugin: string; namespace: string },
  host: Host,
): void {
  const { state, scopes } = readTrust(plugin, host);
  const trust = trustCommand(plugin, ['filesystem:read'], host);
  const refuse = (code: string, message: string): never => {
    throw new CommandError(
      code,
      `This command is served by ${plugin}, which ${message}`,
      EXIT.blocked,
    );
  };
  if (state === 'absent')
    refuse(
      'sibling_absent',
      `is not installed. Run \`${namespace} install\` from its package, then:\n  ${trust}`,
    );
  if (state === 'disabled')
    refuse('sibling_disabled', `is disabled. To enable it again:\n  ${trust}`);
  if (!scopes.includes('filesystem:read'))
    refuse('sibling_untrusted', `is not trusted. To trust it:\n  ${trust}`);
}

import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { MARK_VARIABLE } from '@ouroboros-hermes/supervisor/system/processes/process-table';

/** The gate refuses these commands by their text. This also meets one that a script hides. */
export function requireUser(command: string, { env }: Host): void {
  if (env[MARK_VARIABLE] === undefined) return;
  const message = `\`${command}\` makes a grant stand or end, which no command of an agent's may do.`;
  throw new CommandError('protected_command', message, EXIT.blocked);
}

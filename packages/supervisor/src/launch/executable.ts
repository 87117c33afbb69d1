import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { findProgram } from '@ouroboros-hermes/core/host/find-program';
import type { Host } from '@ouroboros-hermes/core/host/host';

const INSTALL_GUIDE = 'https://hermes-agent.nousresearch.com';

export function findHermes(name: string | null, host: Pick<Host, 'env' | 'userHome'>): string {
  const found = findProgram(name ?? 'hermes', host);
  if (found) return found;
  const problem =
    name === null ? 'Hermes is not installed, or not on PATH.' : `${name} is not an executable.`;
  throw new CommandError(
    'hermes_not_found',
    `${problem} Name it with --hermes, or install it as its makers say, and run \`hermes setup\`:\n  ${INSTALL_GUIDE}`,
    EXIT.failed,
  );
}

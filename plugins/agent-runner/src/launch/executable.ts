import { CommandError, EXIT } from '@ouroboros-hermes/core';
import { findProgram, type Host } from '@ouroboros-hermes/core/internal';
import { HERMES_VERSION } from '@ouroboros-hermes/hermes-parse';

export function findHermes(name: string | null, host: Pick<Host, 'env' | 'userHome'>): string {
  const found = findProgram(name ?? 'hermes', host);
  if (found) return found;
  const problem =
    name === null ? 'Hermes is not installed, or not on PATH.' : `${name} is not an executable.`;
  throw new CommandError(
    'hermes_not_found',
    `${problem} Name it with --hermes, or install it:\n  pipx install hermes-agent==${HERMES_VERSION} && hermes setup`,
    EXIT.failed,
  );
}

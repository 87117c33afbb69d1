import type { CommandContext } from '@ouroboros-hermes/core';
import { detectHost } from '@ouroboros-hermes/core/host/host';
import { RUNNER } from '@ouroboros-hermes/supervisor/author';
import type { Caller } from '@ouroboros-hermes/supervisor/report/own-command';

/** How the user calls us, so that the commands that we print do the same. */
export function spellingOf({ host, program }: CommandContext): Caller {
  const usual = detectHost(RUNNER.name, { HOME: host.userHome }, host.workdir).stateDir;
  return { program, state_dir: host.stateDir === usual ? null : host.stateDir };
}

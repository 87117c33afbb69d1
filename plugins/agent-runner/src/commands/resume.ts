import { existsSync } from 'node:fs';
import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { isHandoffFolder } from '@ouroboros-hermes/core/output/handoff-folder';
import { sessionOfExport } from '@ouroboros-hermes/supervisor/launch/exported-session';
import type { TurnInput } from '../options/options.ts';
import { readPrompt } from '../options/prompt.ts';
import { applyFlags } from '../options/flags.ts';
import { carryOut, type LaunchResult, requestOf, type Service } from './launch.ts';
import { continuedWork } from '@ouroboros-hermes/supervisor/launch/work';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import type { Session } from '@ouroboros-hermes/supervisor/session/store/store';

export async function resume(
  input: TurnInput & { id: string },
  context: CommandContext,
  service?: Service,
): Promise<LaunchResult> {
  if (input.from !== undefined || input.job !== undefined)
    throw new CommandError(
      'usage',
      'A session keeps the handoff that it began with. --from and --job start a new one.',
    );
  const given = await readPrompt(input, context.signal);
  const session = sessionNamed(input.id, context);
  const work = await continuedWork(session, service?.mode ?? 'turn', given);
  const settings = applyFlags(work.settings, input, context.host);
  const request = requestOf('resume', { ...work, settings }, input, context, service);
  return carryOut(request, input, context, service);
}

export function sessionNamed(name: string, { host, program }: CommandContext): Session {
  const folder = resolveUserPath(name, host).replace(/\/handoff\.json$/, '');
  const exported = (): Session => sessionOfExport(folder, host.stateDir);
  if (name.includes('/') || (name.includes('.') && existsSync(folder))) return exported();
  try {
    return findSession(host.stateDir, name, program, host.workdir);
  } catch (error) {
    if (name !== '' && isHandoffFolder(folder)) return exported();
    throw error;
  }
}

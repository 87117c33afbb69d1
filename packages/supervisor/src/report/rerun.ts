import type { NextCommand } from '@ouroboros-hermes/core';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Launch } from '../session/state.ts';
import type { Session } from '../session/store/store.ts';
import { commandToTrust } from '../terms/trust.ts';
import {
  furtherFlags,
  heldBackBy,
  isLeftOutOnPurpose,
  neededScopes,
  resumeCommand,
} from './next-commands.ts';

/** What a launch lacked, but for what was left out on purpose. */
export function lackedScopes(launch: Launch): Scope[] {
  return neededScopes(launch, (scope) => !isLeftOutOnPurpose(scope, launch));
}

/** One line that takes an ended launch up again with that. Undefined where it would change nothing. */
export function rerunCommand(session: Session, launch: Launch): NextCommand | undefined {
  const { grant } = launch.start;
  const needed = lackedScopes(launch);
  const further = furtherFlags(launch);
  const isMended = needed.length + further.length > 0;
  if (!isMended && launch.latest.launch_ended?.status !== 'failed') return undefined;
  const untrusted = grant.basis === 'trust' ? heldBackBy('untrusted', needed, launch) : [];
  const commands = [
    ...(untrusted.length > 0 ? [commandToTrust(untrusted, grant)] : []),
    resumeCommand(session.id, launch, needed, further),
  ];
  return {
    command: commands.join(' && '),
    reason: isMended ? 'Carry on with what was missing.' : 'Once that is mended, try again.',
  };
}

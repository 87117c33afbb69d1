import type { NextCommand } from '@ouroboros-hermes/core';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Launch } from '../session/state.ts';
import type { Session } from '../session/store/store.ts';
import { confirmableScopes } from '../terms/confirmation.ts';
import { grantedScopes, inTableOrder, isLeftOut } from '../terms/grant.ts';
import { commandToTrust } from '../terms/trust.ts';
import {
  furtherFlags,
  heldBackBy,
  isLeftOutOnPurpose,
  neededScopes,
  resumeCommand,
} from './next-commands.ts';

/** What a launch lacked: also what the user's own flags left out, though not what a policy does. */
export function lackedScopes(launch: Launch): Scope[] {
  return neededScopes(
    launch,
    (scope) => isLeftOutByFlag(scope, launch) || !isLeftOutOnPurpose(scope, launch),
  );
}

/** One line that takes an ended launch up again with that. Undefined where it would change nothing. */
export function rerunCommand(session: Session, launch: Launch): NextCommand | undefined {
  const { grant } = launch.start;
  const needed = lackedScopes(launch);
  const only = inTableOrder([...grantedScopes(grant), ...confirmableScopes(grant), ...needed]);
  const further = [
    ...(needed.some((scope) => isLeftOutByFlag(scope, launch)) ? ['--only', only.join(',')] : []),
    ...furtherFlags(launch),
  ];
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

function isLeftOutByFlag(scope: Scope, { start: { grant, settings } }: Launch): boolean {
  return (
    !settings.review &&
    isLeftOut(scope, settings.narrowing) &&
    !grant.bounds?.some((bound) => isLeftOut(scope, bound))
  );
}

import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { isScope } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { RUNNER } from '../author.ts';
import { type Grant, inTableOrder } from '../terms/grant.ts';
import { commandToTrust, type RunnerTrust } from '../terms/trust.ts';
import type { Narrowing } from '../terms/settings.ts';
import type { LaunchRequest } from './request.ts';

/** The grant of a new launch. Throws unless what is trusted lets Hermes start. */
export function grantFor(
  trust: RunnerTrust,
  narrowing: Narrowing,
  { allow: allowed, confirm: confirmed }: Pick<LaunchRequest, 'allow' | 'confirm'>,
): Grant {
  const isUnknown = trust.state === 'absent';
  const trustLaunch = commandToTrust(
    inTableOrder(['filesystem:read', 'hermes:launch', ...allowed]),
    trust,
  );
  if (trust.state === 'disabled') {
    throw blocked(
      'plugin_disabled',
      `${RUNNER.name} is disabled in Ouroboros. To enable it again:\n  ${trustLaunch}`,
    );
  }
  const trusted = isUnknown ? allowed : inTableOrder(trust.scopes.filter(isScope));
  const beyond = allowed.filter((scope) => !trusted.includes(scope));
  if (beyond.length > 0) {
    throw blocked(
      'allow_refused',
      `${RUNNER.name} is installed in Ouroboros, whose trust --allow cannot widen. Leave ${beyond.join(', ')} out, or first run:\n  ${trustLaunch}`,
    );
  }
  if (!trusted.includes('hermes:launch')) {
    const fix = isUnknown
      ? 'Ouroboros has no record of the runner, so install it there and trust it, or add:\n  --allow filesystem:read,hermes:launch'
      : `To grant it:\n  ${trustLaunch}`;
    throw cannotLaunch(fix);
  }
  return {
    basis: isUnknown ? 'allow' : 'trust',
    trusted,
    narrowing,
    confirmed,
    ...(trust.record_flags?.length && { record_flags: trust.record_flags }),
  };
}

export function cannotLaunch(fix: string): CommandError {
  return blocked('scope_not_granted', `Starting Hermes needs hermes:launch. ${fix}`);
}

function blocked(code: string, message: string): CommandError {
  return new CommandError(code, message, EXIT.blocked);
}

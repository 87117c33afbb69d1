import { defaultTrustPaths, type Host } from '@ouroboros-hermes/core/host/host';
import { readTrust, type Trust } from '@ouroboros-hermes/core/host/trust';
import { recordFlags, trustCommand } from '@ouroboros-hermes/core/host/trust-command';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { RUNNER } from '../author.ts';
import type { Grant } from './grant.ts';

export type TrustPlaces = Pick<Host, 'lockfile' | 'trustRoot' | 'userHome'>;

export type RunnerTrust = Trust & Pick<Grant, 'record_flags'>;

/** An override that leads nowhere must not hide the record in the default place. */
export function runnerTrust(places: TrustPlaces): RunnerTrust {
  const overridden = readTrust(RUNNER.name, places);
  if (overridden.state !== 'absent') return { ...overridden, record_flags: recordFlags(places) };
  return readTrust(RUNNER.name, defaultTrustPaths(places.userHome));
}

/** The command that adds `scopes` to the record that a trust or a grant was read from. */
export function commandToTrust(
  scopes: readonly string[],
  from: Pick<Grant, 'record_flags'>,
): string {
  return `${trustCommand(RUNNER.name, scopes)} ${shellCommand(...(from.record_flags ?? []))}`.trimEnd();
}

/** A launch's grant as it stands now. Trust that was taken away counts; new trust does not. */
export function currentGrant(grant: Grant, trust: Trust): Grant {
  if (grant.basis === 'allow' && trust.state === 'absent') return grant;
  return { ...grant, trusted: grant.trusted.filter((scope) => trust.scopes.includes(scope)) };
}

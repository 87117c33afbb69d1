import {
  defaultTrustPaths,
  type Host,
  readTrust,
  type Trust,
} from '@ouroboros-hermes/core/internal';
import { RUNNER } from '../author.ts';
import type { Grant } from './grant.ts';

export type TrustPlaces = Pick<Host, 'lockfile' | 'trustRoot' | 'userHome'>;

/** An override that leads nowhere must not hide the record in the default place. */
export function runnerTrust(places: TrustPlaces): Trust {
  const overridden = readTrust(RUNNER.name, places);
  if (overridden.state !== 'absent') return overridden;
  return readTrust(RUNNER.name, defaultTrustPaths(places.userHome));
}

/** A launch's grant as it stands now. Trust that was taken away counts; new trust does not. */
export function currentGrant(grant: Grant, trust: Trust): Grant {
  if (grant.basis === 'allow' && trust.state === 'absent') return grant;
  return { ...grant, trusted: grant.trusted.filter((scope) => trust.scopes.includes(scope)) };
}

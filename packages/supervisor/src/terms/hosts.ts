import { writeScopeOfService } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import { serviceOfHost } from '@ouroboros-hermes/hermes-parse/effects/rules/services';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { type Grant, grantedScopes } from './grant.ts';

/** These are not tied to one service, so they bring every host. */
export const OPEN_NETWORK: readonly Scope[] = ['network:read', 'network:write', 'messaging:write'];

export const HOST_REFUSALS = ['scope_not_granted', 'host_not_listed', 'this_machine'] as const;
export type HostRefusal = (typeof HOST_REFUSALS)[number];

/** Why a command may not reach a host, if so. */
export function hostRefusal(host: string, grant: Grant): HostRefusal | undefined {
  const isBrought = grantedScopes(grant).some(
    (scope) => OPEN_NETWORK.includes(scope) || isAmong(host, SCOPES[scope].hosts ?? []),
  );
  if (!isBrought) return 'scope_not_granted';
  return isHostListed(host, grant) ? undefined : 'host_not_listed';
}

/** Whether `--host` lets a host through. */
export function isHostListed(host: string, { narrowing }: Grant): boolean {
  return narrowing.hosts === undefined || isAmong(host, narrowing.hosts);
}

/** The scope that changing something on a host needs, as the gate would judge it. */
export function writeScopeOf(host: string): Scope {
  return writeScopeOfService(serviceOfHost(plainHost(host)));
}

export function plainHost(host: string): string {
  return host.toLowerCase().replace(/\.$/, '');
}

/** A name stands for its subdomains too. */
export function isAmong(host: string, names: readonly string[]): boolean {
  const plain = plainHost(host);
  return names.some((name) => plain === name || plain.endsWith(`.${name}`));
}

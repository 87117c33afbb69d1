import { isScope, type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { Narrowing } from './settings.ts';

export const ALL_SCOPES: readonly Scope[] = Object.keys(SCOPES).filter(isScope);

/** `--only` leaves these in, since a run without them can do nothing. `--deny` takes them out. */
export const BASIC_SCOPES: readonly Scope[] = ['filesystem:read', 'hermes:launch'];

/** What the user allowed for one launch of Hermes. */
export interface Grant {
  /** `allow`: Ouroboros has no record of the runner, and `--allow` stood in for trust. */
  basis: 'trust' | 'allow';
  trusted: Scope[];
  narrowing: Narrowing;
  confirmed: Scope[];
  /** A person is at the other end, and can answer the agent's questions. */
  attended?: boolean;
  /** The flags that point `ooo plugin` at the trust record, where that is not in the default place. */
  record_flags?: string[];
}

export type Obstacle = 'untrusted' | 'narrowed' | 'unconfirmed';

/** Everything that keeps a scope out of a grant. */
export function obstaclesTo(scope: Scope, grant: Grant): Obstacle[] {
  const { only, deny } = grant.narrowing;
  const isLeftOut = only !== null && !only.includes(scope) && !BASIC_SCOPES.includes(scope);
  const obstacles: Obstacle[] = [];
  if (!grant.trusted.includes(scope)) obstacles.push('untrusted');
  if (isLeftOut || deny.includes(scope)) obstacles.push('narrowed');
  if (SCOPES[scope].confirmed && !grant.confirmed.includes(scope)) obstacles.push('unconfirmed');
  return obstacles;
}

export function isGranted(scope: Scope, grant: Grant): boolean {
  return obstaclesTo(scope, grant).length === 0;
}

export function grantedScopes(grant: Grant): Scope[] {
  return ALL_SCOPES.filter((scope) => isGranted(scope, grant));
}

/** Without repeats, in the order of the scope table. */
export function inTableOrder(scopes: Iterable<Scope>): Scope[] {
  const given = new Set(scopes);
  return ALL_SCOPES.filter((scope) => given.has(scope));
}

/** Whether the narrowing by name lets an MCP or plugin tool through. `*` matches any text. */
export function isToolListed(tool: string, { narrowing }: Grant): boolean {
  const matches = (pattern: string): boolean =>
    new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`).test(tool);
  return narrowing.tools?.some(matches) ?? true;
}

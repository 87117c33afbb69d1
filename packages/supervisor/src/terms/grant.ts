import { isScope, type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { Bound } from './bounds.ts';
import type { Narrowing } from './settings.ts';

export const ALL_SCOPES: readonly Scope[] = Object.keys(SCOPES).filter(isScope);

/** `--only` leaves these in, since a run without them can do nothing. `--deny` takes them out. */
export const BASIC_SCOPES: readonly Scope[] = ['filesystem:read', 'hermes:launch'];

/** What the user allowed for one launch of Hermes. */
export interface Grant {
  /** `allow`: Ouroboros has no record of the runner, and `--allow` stood in for trust. */
  basis: 'trust' | 'allow';
  trusted: Scope[];
  /** All that holds: the user's flags, within the bounds. */
  narrowing: Narrowing;
  bounds?: Bound[];
  confirmed: Scope[];
  /** A person is at the other end, and can answer the agent's questions. */
  attended?: boolean;
  /** The flags that point `ooo plugin` at the trust record, where that is not in the default place. */
  record_flags?: string[];
}

export type Obstacle = 'untrusted' | 'narrowed' | 'unconfirmed';

/** Everything that keeps a scope out of a grant. */
export function obstaclesTo(scope: Scope, grant: Grant): Obstacle[] {
  const obstacles: Obstacle[] = [];
  if (!grant.trusted.includes(scope)) obstacles.push('untrusted');
  if (isLeftOut(scope, grant.narrowing)) obstacles.push('narrowed');
  if (SCOPES[scope].confirmed && !grant.confirmed.includes(scope)) obstacles.push('unconfirmed');
  return obstacles;
}

export function isLeftOut(scope: Scope, { only, deny = [] }: Partial<Narrowing>): boolean {
  return deny.includes(scope) || (!!only && ![...only, ...BASIC_SCOPES].includes(scope));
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

/** Whether the narrowing by name lets an MCP or plugin tool through. */
export function isToolListed(tool: string, { narrowing }: Grant): boolean {
  return narrowing.tools === null || matchesTool(tool, narrowing.tools);
}

/** `*` matches any text. A policy may be a stranger's, so no pattern can make this slow. */
export function matchesTool(tool: string, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    const [first = '', ...parts] = pattern.split('*');
    const last = parts.pop();
    if (last === undefined) return tool === pattern;
    let at = first.length;
    const hasMiddle = parts.every((part) => {
      const found = tool.indexOf(part, at);
      at = found + part.length;
      return found >= 0;
    });
    return hasMiddle && tool.startsWith(first) && tool.slice(at).endsWith(last);
  });
}

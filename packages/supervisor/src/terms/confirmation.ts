import type { Scope } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { ALL_SCOPES, type Grant, inTableOrder, obstaclesTo } from './grant.ts';
import type { ToolCall } from './verdict.ts';

export const ANSWERS = ['once', 'session', 'no'] as const;

export type Answer = (typeof ANSWERS)[number];

/** The scopes that only a confirmation keeps out of a grant. No answer can bring in another. */
export function confirmableScopes(grant: Grant): Scope[] {
  return ALL_SCOPES.filter((scope) => obstaclesTo(scope, grant).join() === 'unconfirmed');
}

export function withConfirmed(grant: Grant, scopes: Iterable<Scope>): Grant {
  return { ...grant, confirmed: inTableOrder([...grant.confirmed, ...scopes]) };
}

/** The whole call, as the person is shown it. */
export function callText({ tool, args }: Pick<ToolCall, 'tool' | 'args'>): string {
  if (tool !== 'terminal' || typeof args.command !== 'string') return JSON.stringify(args);
  return `${args.command}${typeof args.workdir === 'string' ? ` (in ${args.workdir})` : ''}`;
}

import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { ALL_SCOPES, type Grant, inTableOrder, obstaclesTo } from './grant.ts';
import type { ToolCall } from './verdict.ts';

export const ANSWERS = ['once', 'session', 'no'] as const;

/** The scopes that only a confirmation keeps out of a grant. No answer can bring in another. */
export function confirmableScopes(grant: Grant): Scope[] {
  return ALL_SCOPES.filter((scope) => obstaclesTo(scope, grant).join() === 'unconfirmed');
}

export function withConfirmed(grant: Grant, scopes: Iterable<Scope>): Grant {
  return { ...grant, confirmed: inTableOrder([...grant.confirmed, ...scopes]) };
}

/** What the person is shown: the whole call, and what a yes would let the agent do. */
export function questionAbout(
  { tool, args }: Pick<ToolCall, 'tool' | 'args'>,
  scopes: readonly Scope[],
): { command: string; description: string } {
  const isCommand = tool === 'terminal' && typeof args.command === 'string';
  const place = typeof args.workdir === 'string' ? ` (in ${args.workdir})` : '';
  const needs = scopes.map((scope) => `${scope} (${SCOPES[scope].description})`).join(' and ');
  return {
    command: isCommand ? `${String(args.command)}${place}` : `${tool} ${JSON.stringify(args)}`,
    description: `Ouroboros: this needs ${needs}. "For this session" covers every such call.`,
  };
}

import type { Scope } from '@ouroboros-hermes/hermes-parse';

const HARMLESS = new Set<Scope>([
  'filesystem:read',
  'hermes:launch',
  'network:read',
  'github:read',
]);

/** Whether these scopes could lead to a change in the workspace. */
export function canWrite(scopes: Iterable<Scope>): boolean {
  return [...scopes].some((scope) => !HARMLESS.has(scope));
}

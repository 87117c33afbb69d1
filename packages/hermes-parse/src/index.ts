// The documented API, frozen once released. Each folder's index lists its names.
export * from './automations/index.ts';
export type { Diagnostic, Severity } from './diagnostic.ts';
export * from './effects/index.ts';
export * from './files/index.ts';
export { HERMES_VERSION } from './hermes-version.ts';
export * from './home/index.ts';
export * from './skills/index.ts';
export * from './scopes/index.ts';
export * from './secrets/index.ts';

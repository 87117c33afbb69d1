export { scopesOf, scopesOfEffect } from './derive-scopes.ts';
export { isScope, type Scope, SCOPES } from './scope-table.ts';

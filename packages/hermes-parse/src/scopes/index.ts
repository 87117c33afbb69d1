export { platformScope, scopesOf, scopesOfEffect } from './derive-scopes.ts';
export { isScope, type Scope, type ScopeDefinition, SCOPES } from './scope-table.ts';

export { isScope, type Scope, SCOPES } from './scope-table.ts';

// What only this repository's plugins need. They bundle it from source; it is not published, and may change freely.
export { addressMask, maskRecipient } from './automations/delivery/mask-addresses.ts';
export { describeRecipient } from './automations/delivery/recipient.ts';
export type { Mention } from './effects/analysis.ts';
export { analyseReading } from './effects/analyse.ts';
export { HERMES_TOOLS } from './effects/tools/hermes-tools.ts';
export { type CallReading, readToolCall } from './effects/tools/read-call.ts';
export { decodeText } from './files/decode-text.ts';
export { GuardedReader } from './files/guarded-reader.ts';
export { DEFAULT_PROFILE, listProfiles } from './home/hermes-home.ts';
export { LIMITS } from './limits.ts';
export { platformScope } from './scopes/derive-scopes.ts';
export { MASK } from './secrets/mask.ts';
export type { FolderFiles } from './skills/folder-files.ts';
export { type DeclaredVariable, isVariableName } from './skills/frontmatter/variables.ts';
export { readProvenance } from './skills/provenance/read-provenance.ts';
export type { CommandClaim } from './skills/slash-commands.ts';
export type { JsonObject, JsonValue } from './yaml/node.ts';

// What only this repository's plugins need. They bundle it from source; it is not published, and may change freely.
export { addressMask, maskRecipient } from './automations/delivery/mask-addresses.ts';
export { describeRecipient } from './automations/delivery/recipient.ts';
export type { Mention } from './effects/analysis.ts';
export { HERMES_TOOLS, hermesTool, type HermesTool } from './effects/tools/hermes-tools.ts';
export { decodeText } from './files/decode-text.ts';
export { GuardedReader } from './files/guarded-reader.ts';
export { parseDotenv } from './home/dotenv.ts';
export { DEFAULT_PROFILE, listProfiles, readActiveProfile, splitHome } from './home/hermes-home.ts';
export { LIMITS } from './limits.ts';
export { platformScope } from './effects/derive-scopes.ts';
export { MASK } from './secrets/mask.ts';
export type { FolderFiles } from './skills/folder-files.ts';
export { isVariableName } from './secrets/secret-name.ts';
export type { DeclaredVariable } from './skills/frontmatter/variables.ts';
export { readProvenance } from './skills/provenance/read-provenance.ts';
export type { CommandClaim } from './skills/slash-commands.ts';
export type { JsonObject, JsonValue } from './syntax/yaml/node.ts';

export type { Author } from './author.ts';
export {
  asCommandError,
  CommandError,
  EXIT,
  type ExitCode,
  messageOf,
  systemErrorCode,
} from './errors.ts';
export { sha256 } from './hash.ts';

export { Ledger } from './audit/ledger.ts';
export { RunAudit } from './audit/run-audit.ts';

export type { CommandContext, CommandResult } from './command/context.ts';
export {
  type Command,
  defineCommand,
  flagName,
  type Input,
  type Parameter,
  type Parameters,
  type Plugin,
} from './command/declaration.ts';
export { manifestOf } from './command/manifest-of.ts';
export { runPlugin } from './command/run-plugin.ts';
export { saveHandoff, saveReport } from './command/save.ts';

export {
  type Account,
  accountSchema,
  type NextCommand,
  nextCommandSchema,
  type Source,
  sourceSchema,
} from './formats/account.ts';
export { type AuditEvent, auditEventSchema } from './formats/audit-event.ts';
export { type Handoff, handoffSchema, type TrustDecision } from './formats/handoff.ts';
export { renderJsonSchema } from './formats/json-schema.ts';
export {
  type Capability,
  type Manifest,
  manifestSchema,
  type Permission,
  type Risk,
} from './formats/manifest.ts';
export {
  APPROVALS_WARNING,
  GOAL_TEXT_LIMIT,
  renderSeed,
  type Seed,
  seedSchema,
} from './formats/seed.ts';
export { assertReadableVersion, SCHEMA_VERSION } from './formats/version.ts';

export type { Environment } from './host/environment.ts';
export {
  defaultTrustPaths,
  detectHost,
  displayPath,
  type Host,
  resolveUserPath,
  type TrustPaths,
} from './host/host.ts';
export { readTrust, type Trust } from './host/trust.ts';
export { trustCommand } from './host/trust-command.ts';

export { writeFileAtomic } from './output/atomic-file.ts';
export type { ProtectedFolder } from './output/destination.ts';
export { HANDOFF_FILE, isHandoffFolder } from './output/handoff-folder.ts';
export type { OutputFile } from './output/output-file.ts';
export { readHandoff } from './output/read-handoff.ts';
export { type Artifact, type HandoffDraft, writeHandoff } from './output/write-handoff.ts';

export { renderView, type Screen } from './terminal/render-view.ts';
export type { Terminal } from './terminal/terminal.ts';
export { type Inline, type Span, type Tone, view, type ViewBlock } from './terminal/view.ts';

export { renderJson } from './text/json.ts';
export { type MarkdownBlock, type MarkdownInline, md } from './text/markdown.ts';
export { type Mask, remembering } from './text/mask.ts';
export { printable, printableLine } from './text/printable.ts';
export { renderMarkdown } from './text/render-markdown.ts';
export { shellCommand } from './text/shell.ts';
export { count, shorten } from './text/words.ts';
export { renderYaml } from './text/yaml.ts';

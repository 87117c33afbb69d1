// The documented API, frozen once released. Our plugins import each file by its path, and so bundle less.
export type { Author } from './text/author.ts';
export { CommandError, EXIT, type ExitCode } from './errors.ts';

export type { CommandContext, CommandResult } from './command/context.ts';
export {
  type Command,
  defineCommand,
  type Input,
  type Parameters,
  type Plugin,
} from './command/declaration.ts';
export { manifestOf } from './command/manifest-of.ts';
export { runPlugin } from './command/run-plugin.ts';
export { saveHandoff } from './command/save.ts';

export { type Account, accountSchema, type NextCommand, type Source } from './formats/account.ts';
export { type AuditEvent, auditEventSchema } from './formats/audit-event.ts';
export { type Handoff, handoffSchema, type TrustDecision } from './formats/handoff.ts';
export { type Manifest, manifestSchema } from './formats/manifest.ts';
export { renderSeed, type Seed, seedSchema } from './formats/seed.ts';
export { SCHEMA_VERSION } from './formats/version.ts';

export { readHandoff } from './output/read-handoff.ts';
export type { Artifact, HandoffDraft } from './output/write-handoff.ts';

export { type Inline, type Tone, view, type ViewBlock } from './terminal/view.ts';

// What only this repository's plugins need. They bundle it from source; it is not published, and may change freely.
export { Ledger } from './audit/ledger.ts';
export { assertReplaceable } from './output/report.ts';
export { COMMON_OPTIONS, flagName } from './command/declaration.ts';
export {
  changeWords,
  comparisonWords,
  conditionsOf,
  reviewOptions,
  verdictWords,
} from './command/review.ts';
export { saveReport } from './command/save.ts';
export { optionLabel, placeholderOf, usageLine } from './command/usage.ts';
export { asCommandError, messageOf, systemErrorCode } from './errors.ts';
export { nextCommandSchema, sourceSchema } from './formats/account.ts';
export {
  convertedSubject,
  type HandoffSubject,
  type ImportedAutomation,
  importedAutomation,
  relativePath,
} from './formats/handoff-subject.ts';
export { renderJsonSchema } from './formats/json-schema.ts';
export { APPROVALS_WARNING, GOAL_TEXT_LIMIT } from './formats/seed.ts';
export { assertReadableVersion, isSameMajor } from './formats/version.ts';
export { sha256 } from './hash.ts';
export type { Environment } from './host/environment.ts';
export { findOoo, findProgram } from './host/find-program.ts';
export {
  defaultTrustPaths,
  detectHost,
  displayPath,
  type Host,
  resolveUserPath,
} from './host/host.ts';
export { recordFlags, trustCommand } from './host/trust-command.ts';
export { maySuggest, readTrust, type Trust } from './host/trust.ts';
export { installCommands } from './install/commands.ts';
export { writeFileAtomic } from './output/atomic-file.ts';
export type { ProtectedFolder } from './output/destination.ts';
export { HANDOFF_FILE, isHandoffFolder } from './output/handoff-folder.ts';
export { readInput } from './output/read-input.ts';
export { readEarlierMap } from './output/read-map.ts';
export { writeHandoff } from './output/write-handoff.ts';
export { renderView } from './terminal/render-view.ts';
export type { Terminal } from './terminal/terminal.ts';
export type { Span } from './terminal/view.ts';
export { renderJson } from './text/json.ts';
export { type MarkdownBlock, type MarkdownInline, md } from './text/markdown.ts';
export { type Mask, remembering } from './text/mask.ts';
export { printable, printableLine } from './text/printable.ts';
export { renderMarkdown } from './text/render-markdown.ts';
export { shellCommand } from './text/shell.ts';
export { count, placeOf, shorten } from './text/words.ts';
export { renderYaml } from './text/yaml.ts';

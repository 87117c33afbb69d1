import { join } from 'node:path';
import type { Handoff } from '../formats/handoff.ts';
import { sha256 } from '../hash.ts';
import { assertOutside, type ProtectedFolder } from '../output/destination.ts';
import { HANDOFF_FILE } from '../output/handoff-folder.ts';
import type { OutputFile } from '../output/output-file.ts';
import { writeReport } from '../output/report.ts';
import { type Artifact, type HandoffDraft, writeHandoff } from '../output/write-handoff.ts';
import type { CommandContext } from './context.ts';

/** Writes a command's handoff, and enters it in the command's account. */
export function saveHandoff(
  context: CommandContext,
  handoff: { folder: string; draft: HandoffDraft; artifacts: readonly Artifact[] },
  protectedFolders: readonly ProtectedFolder[],
): Handoff {
  const { folder, draft, artifacts } = handoff;
  guard(context, folder, protectedFolders);
  const written = writeHandoff(folder, draft, artifacts, context.plugin);
  const entries = written.artifacts.map(({ path, sha256: hash }) => ({
    path: join(folder, path),
    sha256: hash,
  }));
  enter(context, entries, [join(folder, HANDOFF_FILE)]);
  return written;
}

/** Writes a command's single report at an absolute path, and enters it in the command's account. */
export function saveReport(
  context: CommandContext,
  report: OutputFile,
  protectedFolders: readonly ProtectedFolder[],
): void {
  guard(context, report.path, protectedFolders);
  writeReport(report, context.plugin);
  enter(context, [{ path: report.path, sha256: sha256(report.content) }]);
}

function guard(
  { host }: CommandContext,
  destination: string,
  folders: readonly ProtectedFolder[],
): void {
  // One new file there changes the plugin's digest, and the host blocks it.
  const own = host.pluginHome
    ? [{ path: host.pluginHome, description: "the plugin's own folder" }]
    : [];
  assertOutside(destination, [...own, ...folders]);
}

function enter(
  { audit }: CommandContext,
  artifacts: { path: string; sha256: string }[],
  others: string[] = [],
): void {
  audit.answer({
    artifacts: [...audit.account.artifacts, ...artifacts],
    files_written: [
      ...audit.account.files_written,
      ...artifacts.map(({ path }) => path),
      ...others,
    ],
  });
}

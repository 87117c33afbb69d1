import { join } from 'node:path';
import type { CommandContext, CommandResult } from '../command/context.ts';
import { foldersOnPath, userProgramsFolder } from '../host/find-program.ts';
import { installedPlugin } from '../host/trust.ts';
import { unlinkBinary } from './binary-link.ts';
import type { Installable } from './commands.ts';
import { oooPlugin } from './run-ooo.ts';
import { BINARY_FILE } from './package-copy.ts';
import { type UninstallReport, uninstallView } from './report.ts';

/** This may be the host's own copy, so all of its code is loaded before the host deletes that. */
export async function uninstall(
  installable: Installable,
  input: { binDir: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const { plugin, host, audit } = context;
  const installed = installedPlugin(plugin.name, host.lockfile);
  if (installed) installable.assertRemovable?.(context);
  const running = installed ? ((await installable.runningWork?.(context)) ?? []) : [];
  if (installed) await oooPlugin('remove', plugin.name, context);

  // After `ooo plugin remove` there is no record, but a link may be left.
  const pluginHome =
    installed?.plugin_home ?? join(host.userHome, '.ouroboros', 'plugins', plugin.name);
  const folders = [input.binDir ?? userProgramsFolder(host), ...foldersOnPath(host)];
  const report: UninstallReport = {
    plugin: plugin.name,
    removed_version: installed?.version ?? null,
    removed_links: unlinkBinary(plugin.binary, join(pluginHome, BINARY_FILE), folders),
    state_dir: host.stateDir,
    next_commands: running,
  };
  audit.answer({
    files_written: [...(installed ? [pluginHome, host.lockfile] : []), ...report.removed_links],
    downstream: running,
  });
  return { document: report, view: () => uninstallView(report) };
}

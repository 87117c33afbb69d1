import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CommandContext, CommandResult } from '../command/context.ts';
import { CommandError, EXIT } from '../errors.ts';
import type { NextCommand } from '../formats/account.ts';
import { userProgramsFolder } from '../host/find-program.ts';
import { installedPlugin, readTrust, type Trust } from '../host/trust.ts';
import { trustCommand } from '../host/trust-command.ts';
import { linkBinary } from './binary-link.ts';
import { clashError } from './clashes.ts';
import type { Installable } from './commands.ts';
import { oooPlugin } from './run-ooo.ts';
import { BINARY_FILE, copyPackage } from './package-copy.ts';
import { type InstallReport, installView } from './report.ts';

export async function install(
  installable: Installable,
  input: { binDir: string | undefined; noLink: boolean },
  context: CommandContext,
): Promise<CommandResult> {
  const { plugin, host, audit } = context;
  if (input.noLink && input.binDir !== undefined)
    throw new CommandError('usage', '--bin-dir and --no-link do not go together.');
  const previous = installedPlugin(plugin.name, host.lockfile);
  const earlier = readTrust(plugin.name, host).scopes;
  const running = (await installable.runningWork?.(context)) ?? [];

  await handToHost(fileURLToPath(installable.packageFolder), context);

  const installed = installedPlugin(plugin.name, host.lockfile);
  if (!installed) {
    const message = `ooo reported success, but ${host.lockfile} does not list ${plugin.name}. See what "ooo plugin list" says.`;
    throw new CommandError('host_refused', message, EXIT.failed);
  }
  const trust = readTrust(plugin.name, host);
  const cleared = earlier.filter((scope) => !trust.scopes.includes(scope));
  const link = input.noLink
    ? null
    : linkBinary(
        join(input.binDir ?? userProgramsFolder(host), plugin.binary),
        join(installed.plugin_home, BINARY_FILE),
        host,
      );
  const report: InstallReport = {
    plugin: plugin.name,
    version: installed.version,
    previous_version: previous?.version ?? null,
    plugin_home: installed.plugin_home,
    link,
    trust_state: trust.state,
    granted_scopes: trust.scopes,
    cleared_scopes: cleared,
    next_commands: [
      ...trustCommands(installable, trust, cleared, context),
      ...(trust.scopes.length === 0 ? running : []),
    ],
  };
  audit.trustState = trust.state === 'absent' ? 'discovered' : trust.state;
  audit.answer({
    files_written: [
      installed.plugin_home,
      host.lockfile,
      ...(link?.problem === null ? [link.path] : []),
    ],
    downstream: report.next_commands,
  });
  return { document: report, view: () => installView(report, plugin.binary) };
}

async function handToHost(packageFolder: string, context: CommandContext): Promise<void> {
  // Trust is bound to the folder that was installed from, so a fixed one lets the same bytes keep it.
  const copy = join(context.host.userHome, '.ouroboros', 'plugin-sources', context.plugin.name);
  copyPackage(packageFolder, copy);
  try {
    await oooPlugin('install', copy, context);
  } catch (error) {
    const isRefusal = error instanceof CommandError && error.code === 'host_refused';
    throw (isRefusal && clashError(context)) || error;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

/** The grant that this install cleared, or else each suggested one that would add something. */
function trustCommands(
  { grants }: Installable,
  trust: Trust,
  cleared: readonly string[],
  { plugin, host }: CommandContext,
): NextCommand[] {
  const declared = plugin.permissions.map(({ scope }) => scope);
  const earlier = cleared.filter((scope) => declared.includes(scope));
  const offers =
    earlier.length > 0 ? [{ reason: 'To grant what it had before:', scopes: earlier }] : grants;
  return offers
    .filter(({ scopes }) => scopes.some((scope) => !trust.scopes.includes(scope)))
    .map(({ reason, scopes }) => ({ command: trustCommand(plugin.name, scopes, host), reason }));
}

import type { CommandContext } from '../command/context.ts';
import { type Command, defineCommand } from '../command/declaration.ts';
import type { NextCommand } from '../formats/account.ts';

/** What a plugin tells `install` and `uninstall` about itself. */
export interface Installable {
  /** The folder with its package.json, whose `files` are what the host gets. */
  packageFolder: URL;
  /** The grants to suggest, the least first. */
  grants: readonly { reason: string; scopes: readonly string[] }[];
  /** For each piece of work that a loss of trust would end, the command that takes it up again. */
  runningWork?: (context: CommandContext) => Promise<NextCommand[]>;
  /** Throws while something outside the plugin still needs it. */
  assertRemovable?: (context: CommandContext) => void;
}

const binDir = {
  type: 'path',
  placeholder: 'DIR',
  description: 'The folder for the link to this binary. Default: ~/.local/bin.',
} as const;

export function installCommands(installable: Installable): Command[] {
  const traits = { scopes: [], capabilities: ['state'], binaryOnly: true, arguments: {} } as const;
  return [
    defineCommand({
      ...traits,
      name: 'install',
      summary: 'Install or upgrade this plugin in Ouroboros. It grants nothing.',
      risk: 'write',
      options: { binDir, noLink: { type: 'boolean', description: 'Make no link.' } },
      run: async (input, context) =>
        (await import('./install.ts')).install(installable, input, context),
    }),
    defineCommand({
      ...traits,
      name: 'uninstall',
      summary: 'Remove this plugin and its trust from Ouroboros. Its records stay.',
      risk: 'write',
      bestEffortAudit: true,
      options: { binDir },
      run: async (input, context) =>
        (await import('./uninstall.ts')).uninstall(installable, input, context),
    }),
  ];
}

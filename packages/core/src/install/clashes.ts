import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { CommandContext } from '../command/context.ts';
import { manifestOf } from '../command/manifest-of.ts';
import { CommandError, EXIT } from '../errors.ts';
import { installedPlugins } from '../host/trust.ts';
import { recordFlags } from '../host/trust-command.ts';
import { shellCommand } from '../text/shell.ts';

/** As much of a manifest, of any schema version, as the host's rule on names reads. */
const claimsSchema = z.object({
  name: z.string(),
  commands: z.array(z.object({ namespace: z.string(), name: z.string() })),
});

/** Explains a refused install, if another plugin holds one of our names. The host names only the first. */
export function clashError({ plugin, host }: CommandContext): CommandError | undefined {
  const ours = namesIn(manifestOf(plugin));
  const clashes = installedPlugins(host.lockfile)
    .filter(({ name }) => name !== plugin.name)
    .map(({ name, plugin_home }) => ({
      owner: name,
      names: namesAt(plugin_home).filter((each) => ours.includes(each)),
    }))
    .filter(({ names }) => names.length > 0);
  if (clashes.length === 0) return undefined;

  const taken = clashes.map(
    ({ owner, names }) => `${owner} already has ${names.map((name) => `"${name}"`).join(', ')}`,
  );
  const ownLockfile = join(host.userHome, '.ouroboros', `${plugin.name}.lock`);
  const lines = [
    `${plugin.name} was not installed: ${taken.join('; ')}.`,
    'Ouroboros gives each name to one plugin only, even a command name in another namespace.',
    'To make room, and then install again:',
    ...clashes.map(
      ({ owner }) => `  ${shellCommand('ooo', 'plugin', 'remove', owner, ...recordFlags(host))}`,
    ),
    `To keep both, put this before the install command, and before each "ooo ${plugin.namespace}":`,
    `  OUROBOROS_PLUGIN_LOCKFILE=${shellCommand(ownLockfile)}`,
    `The ${plugin.binary} binary also works without being installed in Ouroboros.`,
  ];
  return new CommandError('name_clash', lines.join('\n'), EXIT.failed);
}

function namesIn({ name, commands }: z.infer<typeof claimsSchema>): string[] {
  return [...new Set([name, ...commands.flatMap((each) => [each.namespace, each.name])])];
}

function namesAt(pluginHome: string): string[] {
  try {
    const text = readFileSync(join(pluginHome, 'ouroboros.plugin.json'), 'utf8');
    return namesIn(claimsSchema.parse(JSON.parse(text)));
  } catch {
    // A plugin whose manifest the host cannot read holds no names.
    return [];
  }
}

import { CommandError, EXIT } from '../errors.ts';
import { trustCommand } from '../host/trust-command.ts';
import type { CommandContext } from './context.ts';

/** Under the host, refuses scopes that were not granted. Run as a binary, the user's word is enough. */
export async function authorise(
  { plugin, host, audit }: CommandContext,
  scopes: readonly string[],
): Promise<void> {
  const checkedByHost = plugin.permissions
    .filter(({ required }) => required)
    .map(({ scope }) => scope);
  const optional = scopes.filter((scope) => !checkedByHost.includes(scope));
  if (host.hosted && optional.length > 0) {
    const { readTrust } = await import('../host/trust.ts');
    const granted = readTrust(plugin.name, host).scopes;
    const missing = optional.filter((scope) => !granted.includes(scope));
    if (missing.length > 0) {
      throw new CommandError(
        'scope_not_granted',
        `This command needs ${missing.join(' and ')}, which ${plugin.name} has not been granted. To grant it:\n  ${trustCommand(plugin.name, missing, host)}`,
        EXIT.blocked,
      );
    }
  }
  for (const scope of scopes) audit.permissionUsed(scope);
}

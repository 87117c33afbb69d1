import { shellCommand } from '../text/shell.ts';
import { defaultTrustPaths, type Host } from './host.ts';

type Records = Pick<Host, 'lockfile' | 'trustRoot' | 'userHome'>;

/** The command that grants `scopes` to an installed plugin. */
export function trustCommand(plugin: string, scopes: readonly string[], host?: Records): string {
  return shellCommand(
    'ooo',
    'plugin',
    'trust',
    plugin,
    ...scopes.flatMap((scope) => ['--scope', scope]),
    ...(host ? recordFlags(host) : []),
  );
}

/** Dispatch takes other records from the environment, but `ooo plugin` only from flags. */
export function recordFlags({ lockfile, trustRoot, userHome }: Records): string[] {
  const usual = defaultTrustPaths(userHome);
  return [
    ...(lockfile === usual.lockfile ? [] : ['--lockfile', lockfile]),
    ...(trustRoot === usual.trustRoot ? [] : ['--trust-root', trustRoot]),
  ];
}

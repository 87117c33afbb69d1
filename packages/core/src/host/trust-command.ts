import { shellCommand } from '../text/shell.ts';

/** The command that grants `scopes` to an installed plugin. */
export function trustCommand(plugin: string, scopes: readonly string[]): string {
  return shellCommand(
    'ooo',
    'plugin',
    'trust',
    plugin,
    ...scopes.flatMap((scope) => ['--scope', scope]),
  );
}

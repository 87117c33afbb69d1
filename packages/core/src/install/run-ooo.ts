import { execFile } from 'node:child_process';
import { stripVTControlCharacters } from 'node:util';
import type { CommandContext } from '../command/context.ts';
import { CommandError, EXIT } from '../errors.ts';
import { findOoo } from '../host/find-program.ts';
import { recordFlags } from '../host/trust-command.ts';
import { shellCommand } from '../text/shell.ts';

export function oooPlugin(
  verb: 'install' | 'remove',
  target: string,
  context: CommandContext,
): Promise<void> {
  const doing = `${verb === 'install' ? 'Installing' : 'Removing'} ${context.plugin.name}`;
  return runOoo(doing, ['plugin', verb, target, ...recordFlags(context.host)], context);
}

/** The only program that core ever starts. `doing` is shown meanwhile. */
export function runOoo(
  doing: string,
  words: readonly string[],
  { host, progress }: CommandContext,
): Promise<void> {
  const ooo = findOoo(doing, host);
  // In the user's folder the host would load a project's .env; in a narrow window it would break paths.
  const options = { cwd: '/', env: { ...host.env, COLUMNS: '1000' } };
  progress.update(doing);
  return new Promise((resolve, reject) => {
    const child = execFile(ooo, words, options, (error, stdout, stderr) => {
      if (!error) return resolve();
      const said = withoutFrames(`${stdout}\n${stderr}`) || error.message;
      const message = `${shellCommand(ooo, ...words)} failed:\n${said}`;
      reject(new CommandError('host_refused', message, EXIT.failed));
    });
    child.stdin?.end();
  });
}

/** The host draws a box around each message. */
function withoutFrames(text: string): string {
  return stripVTControlCharacters(text)
    .split('\n')
    .filter((line) => !/^[╭╰]/.test(line))
    .map((line) => line.replace(/^│|│$/g, '').trim())
    .filter((line) => line !== '')
    .join('\n');
}

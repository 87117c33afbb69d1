import { CommandError, EXIT, systemErrorCode } from '../errors.ts';
import type { Environment } from '../host/environment.ts';
import { detectHost } from '../host/host.ts';
import { openTerminal } from '../terminal/terminal.ts';
import type { Piece } from '../text/json.ts';
import type { Plugin } from './declaration.ts';
import { dispatch } from './dispatch.ts';

const DEFAULT_COLUMNS = 100;

/** A plugin's whole `main`: connects `dispatch` to this process. */
export async function runPlugin(plugin: Plugin): Promise<void> {
  const host = detectHost(plugin.name, process.env, process.cwd());
  const terminal = host.env.TERM === 'dumb' ? undefined : openTerminal(host.hosted);
  const program = host.hosted ? `ooo ${plugin.namespace}` : plugin.binary;
  const columns =
    process.stdout.columns || terminal?.columns || Number(host.env.COLUMNS) || DEFAULT_COLUMNS;
  const piped = !process.stdout.isTTY && !(host.hosted && terminal);
  const screen = { columns, piped, colour: wantsColour(host.env), mask: plugin.mask };

  const outcome = await dispatch(
    process.argv.slice(2),
    { plugin, host, program, terminal, signal: cancellation() },
    screen,
  );

  process.exitCode = outcome.exitCode;
  process.stdout.on('error', (error) => {
    // `… | head` closes the pipe once it has enough.
    if (systemErrorCode(error) === 'EPIPE') return;
    process.stderr.write(`error: Cannot write the output: ${error.message}\n`);
    process.exitCode = EXIT.failed;
  });
  if (outcome.stdout) await print(outcome.stdout);
  if (outcome.stderr) process.stderr.write(outcome.stderr);
}

async function print(text: string | Generator<Piece>): Promise<void> {
  for (const piece of typeof text === 'string' ? [text] : text) {
    const written = new Promise((resolve) => process.stdout.write(piece, resolve));
    // A slow reader must not have us hold the whole document.
    if (process.stdout.writableLength > 0) await written;
    if (process.stdout.errored) return;
  }
}

function wantsColour(env: Environment): boolean {
  if (env.NO_COLOR) return false;
  return env.FORCE_COLOR ? env.FORCE_COLOR !== '0' : process.stdout.isTTY && env.TERM !== 'dumb';
}

/** The first signal asks the command to stop; a second one ends the process. */
export function cancellation(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () =>
      controller.abort(new CommandError('cancelled', 'Cancelled.', EXIT.cancelled)),
    );
  }
  return controller.signal;
}

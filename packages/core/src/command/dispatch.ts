import { asCommandError, CommandError, EXIT, type ExitCode } from '../errors.ts';
import { SCHEMA_VERSION } from '../formats/version.ts';
import { renderView, type Screen } from '../terminal/render-view.ts';
import { view } from '../terminal/view.ts';
import { type Piece, renderJsonInPieces } from '../text/json.ts';
import type { Command } from './declaration.ts';
import { execute, type Launch } from './execute.ts';
import { commandHelp, pluginHelp, usageLine } from './usage.ts';

export interface Outcome {
  exitCode: ExitCode;
  /** A long document comes in pieces. */
  stdout?: string | Generator<Piece>;
  stderr?: string;
}

/** From a command line to what is printed. This is the one place where errors become exits. */
export async function dispatch(
  argv: readonly string[],
  launch: Launch,
  screen: Screen,
): Promise<Outcome> {
  const { plugin, program } = launch;
  const [name, ...words] = argv;
  const command = plugin.commands.find(
    (each) => each.name === name || each.aliases?.some((alias) => alias === name),
  );
  const flags = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  const json = (document: object): Generator<Piece> =>
    renderJsonInPieces({ schema_version: SCHEMA_VERSION, ...document }, plugin.mask);
  const done = (stdout: string): Outcome => ({ exitCode: EXIT.done, stdout });

  // A command that forwards its words also forwards a later -h.
  const ownFlags = command?.passthrough ? flags.slice(0, 2) : flags;
  if (ownFlags.includes('--version')) return done(`${plugin.version}\n`);
  if (name === 'help' || ownFlags.includes('-h') || ownFlags.includes('--help')) {
    return done(
      renderView(command ? commandHelp(program, command) : pluginHelp(program, plugin), screen),
    );
  }
  if (name === undefined)
    return { exitCode: EXIT.usage, stderr: renderView(pluginHelp(program, plugin), screen) };

  try {
    if (!command) throw new CommandError('usage', `Unknown command "${name}".`);
    const result = await execute(command, words, launch);
    const exitCode = result.exitCode ?? EXIT.done;
    if ('relay' in result) return { exitCode, ...result.relay };
    const stdout = flags.includes('--json')
      ? json({ ...result.document, audit: result.account })
      : renderView(result.view(), screen);
    return { exitCode, stdout };
  } catch (error) {
    const { code, message, exitCode } = asCommandError(error);
    if (flags.includes('--json')) return { exitCode, stdout: json({ error: { code, message } }) };
    const hint = code === 'usage' ? `\n${usageHint(launch, command)}` : '';
    return { exitCode, stderr: renderView([view.passage(`error: ${message}${hint}`)], screen) };
  }
}

function usageHint({ plugin, program }: Launch, command: Command | undefined): string {
  if (command) return `Usage: ${usageLine(program, command)}`;
  return `Commands: ${plugin.commands.map(({ name }) => name).join(', ')}. For help: ${program} -h`;
}

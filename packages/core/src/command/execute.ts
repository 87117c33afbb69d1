import { Ledger } from '../audit/ledger.ts';
import { RunAudit } from '../audit/run-audit.ts';
import { asCommandError, EXIT, type ExitCode } from '../errors.ts';
import type { Account } from '../formats/account.ts';
import type { AuditEvent } from '../formats/audit-event.ts';
import { artifactTime } from '../host/clock.ts';
import { resolveUserPath } from '../host/host.ts';
import { Progress } from '../terminal/progress.ts';
import { shellCommand } from '../text/shell.ts';
import { authorise } from './authorise.ts';
import type { CommandContext, CommandResult } from './context.ts';
import type { Command } from './declaration.ts';
import { parseArguments } from './parse-arguments.ts';

export type Launch = Pick<CommandContext, 'plugin' | 'host' | 'program' | 'terminal' | 'signal'>;

/** Runs one command between its first and its last audit event. */
export async function execute(
  command: Command,
  words: readonly string[],
  launch: Launch,
): Promise<CommandResult & { account: Account }> {
  const { plugin } = launch;
  const { input, auditWords } = parseArguments(command, words, (path) =>
    resolveUserPath(path, launch.host),
  );
  const host =
    typeof input.stateDir === 'string' ? { ...launch.host, stateDir: input.stateDir } : launch.host;
  const audit = new RunAudit(new Ledger(host.stateDir, plugin.mask), {
    plugin: { name: plugin.name, version: plugin.version, source_type: 'local_path' },
    command: { namespace: plugin.namespace, name: command.name, argv: auditWords },
    capabilities_used: [...command.capabilities],
    launcher: host.hosted ? 'ooo' : 'binary',
    rerun: `${launch.program} ${shellCommand(command.name, ...auditWords)}`,
    bestEffort: command.bestEffortAudit ?? false,
  });
  const progress = new Progress(launch.terminal, plugin.mask);

  audit.invoked();
  let result: CommandResult;
  try {
    const context = { ...launch, host, audit, progress, now: artifactTime(host.env) };
    await authorise(context, command.scopes);
    result = await command.run(input, context);
  } catch (error) {
    const failure = asCommandError(launch.signal.aborted ? launch.signal.reason : error);
    audit.ended({
      status: statusOf(failure.exitCode),
      message: `${failure.code}: ${failure.message}`,
    });
    throw failure;
  } finally {
    progress.clear();
  }
  const exitCode = result.exitCode ?? EXIT.done;
  audit.ended({
    status: statusOf(exitCode),
    ...(exitCode !== EXIT.done && { message: `exit ${exitCode}` }),
  });
  return { ...result, account: audit.account };
}

function statusOf(exitCode: ExitCode): AuditEvent['result']['status'] {
  if (exitCode === EXIT.blocked) return 'blocked';
  const didItsWork =
    exitCode === EXIT.done || exitCode === EXIT.failOnMatched || exitCode === EXIT.stillRunning;
  return didItsWork ? 'success' : 'failed';
}

import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { defineCommand } from '@ouroboros-hermes/core/command/declaration';
import { execute } from '@ouroboros-hermes/core/command/execute';
import { cancellation } from '@ouroboros-hermes/core/command/run-plugin';
import { asCommandError, CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { detectHost } from '@ouroboros-hermes/core/host/host';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { openTerminal } from '@ouroboros-hermes/core/terminal/terminal';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { count } from '@ouroboros-hermes/core/text/words';
import { RUNNER } from '@ouroboros-hermes/supervisor/author';
import type { LaunchRequest } from '@ouroboros-hermes/supervisor/launch/request';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { longestText } from '@ouroboros-hermes/supervisor/session/log/long-text';
import { conversationOf } from '@ouroboros-hermes/supervisor/session/state';
import { carryOut, type Service } from '../commands/launch.ts';
import { runtimeFile } from '../runtime/files.ts';
import { readRuntime } from '../runtime/record.ts';
import { follow } from '../watch/follow.ts';
import { callerOf } from './caller.ts';
import { readHostCall } from './host-call.ts';
import { requestFor } from './request.ts';

/** Ouroboros ends a worker whose standard output is silent for a minute. It drops blank lines. */
const HEARTBEAT_MILLISECONDS = 20_000;
const SIGNAL_MILLISECONDS = 50;

/** Answers one call of Ouroboros's as `hermes chat -Q` would, by a supervised launch. */
export async function standIn(
  stateDir: string,
  words: readonly string[],
  plugin: CommandContext['plugin'],
): Promise<void> {
  const signal = cancellation();
  // Nobody is left to read the answer.
  process.stdout.once('error', () => process.emit('SIGTERM')).on('error', () => undefined);
  const beat = (): boolean => process.stdout.write('\n');
  beat();
  setInterval(beat, HEARTBEAT_MILLISECONDS).unref();
  try {
    const call = readHostCall(words);
    const record = readRuntime(stateDir);
    if (!record)
      throw new CommandError('runtime_off', 'The runtime is off. Run: ooo-hermes runtime on');
    const caller = callerOf(stateDir, process.cwd());
    const places = { stateDir, lockfile: record.lockfile, trustRoot: record.trust_root };
    const host = { ...detectHost(RUNNER.name, caller.env, process.cwd()), ...places };
    const command = defineCommand({
      name: 'runtime',
      summary: '',
      risk: 'write',
      scopes: [],
      capabilities: plugin.capabilities.map(({ name }) => name),
      arguments: {},
      options: {},
      run: async (_, context) => answer(await requestFor(call, record, caller, context), context),
    });
    const result = await execute(command, [], {
      plugin,
      host,
      program: plugin.binary,
      terminal: undefined,
      signal,
    });
    process.exitCode = result.exitCode;
  } catch (error) {
    // What fails because Ouroboros has hung up is no refusal. Its signal may still be on the way.
    await sleep(SIGNAL_MILLISECONDS);
    refuse(asCommandError(signal.aborted ? signal.reason : error), stateDir);
  }
}

async function answer(request: LaunchRequest, context: CommandContext): Promise<CommandResult> {
  const service: Service = {
    mode: 'turn',
    stay: (session, offset) =>
      follow(session, context, { offset, seconds: Infinity, outlastsCancel: true, quiet: true }),
  };
  const waiting = { detach: false, detachAfter: undefined, failOn: undefined };
  const { session, launch, outcome } = await carryOut(request, waiting, context, service);
  rmSync(runtimeFile(context.host.stateDir, 'refusal'), { force: true });
  const { denied, latest } = launch;
  const status = ownCommand(request.invocation, 'status', session.id);
  if (denied.length > 0) tellUser(`${count(denied.length, 'call')} denied. See: ${status}`);
  if (outcome.exitCode === EXIT.done) {
    const text = launch.answer ? longestText(session, launch.answer) : '';
    // Ouroboros would take such a line of the answer for ours.
    process.stdout.write(`${text.replace(/^(\s*session_id):/gm, '$1 :')}\n`);
    process.stderr.write(`session_id: ${conversationOf([launch])}\n`);
  } else {
    // Ouroboros looks here for the provider's status, and could take digits of an id for one.
    process.stderr.write(`${latest.launch_ended?.message}\n`);
    const isDroppedVerdict = context.signal.aborted && request.call?.role === 'model';
    if (!isDroppedVerdict) tellUser(`${latest.launch_ended?.message} See: ${status}`);
  }
  return outcome;
}

/** Ouroboros leaves the reason out of its summary. It retries these words least. */
function refuse({ message, exitCode }: CommandError, stateDir: string): void {
  const reason = RUNNER.mask(message);
  process.exitCode = exitCode;
  process.stderr.write(
    exitCode === EXIT.cancelled ? `${reason}\n` : `Permission denied: ${reason}\n`,
  );
  if (exitCode === EXIT.cancelled) return;
  tellUser(reason);
  try {
    writeFileAtomic(runtimeFile(stateDir, 'refusal'), reason, { flush: false });
  } catch {
    // The runtime was turned off meanwhile.
  }
}

function tellUser(text: string): void {
  openTerminal(true)?.write(`ooo-hermes: ${printable(text)}\n`);
}

import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import {
  isAlive,
  type ProcessIdentity,
  signal,
} from '@ouroboros-hermes/supervisor/system/processes/identity';
import { waitUntil } from '@ouroboros-hermes/supervisor/system/processes/wait';
import { newestLaunch, sessionReport } from '@ouroboros-hermes/supervisor/report/session-report';
import { sessionView } from '@ouroboros-hermes/supervisor/report/session-view';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import { lockHolder } from '@ouroboros-hermes/supervisor/session/store/lock';
import { isHung, settle } from '@ouroboros-hermes/supervisor/closing/settle';
import type { Launch } from '@ouroboros-hermes/supervisor/session/state';
import type { Session } from '@ouroboros-hermes/supervisor/session/store/store';

/** More than the supervisor needs to kill a Hermes that ignores it, and write the handoff. */
const PATIENCE_MILLISECONDS = 60_000;

export async function stop(
  { id }: { id: string },
  context: CommandContext,
): Promise<CommandResult> {
  const { host, program } = context;
  const session = findSession(host.stateDir, id, program, host.workdir);
  const { start, latest } = await launchToStop(session, context);
  if (!latest.launch_ended) await endSupervisor(session, start.supervisor, context);
  const report = sessionReport(session, await settle(session));
  const note = latest.launch_ended
    ? [view.line(`Session ${session.id} had already ended.`), view.line()]
    : [];
  return { document: report, view: () => [...note, ...sessionView(report, host, false)] };
}

/** A log that cannot be read is an error, but must not keep a session from being stopped. */
async function launchToStop(session: Session, context: CommandContext): Promise<Launch> {
  try {
    return newestLaunch(session, await settle(session));
  } catch (error) {
    const holder = lockHolder(session.path('locks'));
    if (!holder || !(error instanceof CommandError)) throw error;
    await endSupervisor(session, holder, context);
    throw new CommandError(error.code, `Session ${session.id} was stopped. ${error.message}`);
  }
}

async function endSupervisor(
  session: Session,
  supervisor: ProcessIdentity,
  { progress }: CommandContext,
): Promise<void> {
  signal(supervisor, 'SIGTERM');
  // A supervisor that was suspended could not act on that.
  signal(supervisor, 'SIGCONT');
  await waitUntil(() => {
    progress.update('Stopping…');
    return !isAlive(supervisor) || isHung(session);
  }, PATIENCE_MILLISECONDS);
  signal(supervisor, 'SIGKILL');
  await waitUntil(() => !isAlive(supervisor), PATIENCE_MILLISECONDS);
}

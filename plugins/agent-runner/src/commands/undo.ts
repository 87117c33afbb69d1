import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { aboutOtherSteps } from '@ouroboros-hermes/supervisor/closing/loop-run';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { beyondUndo } from '@ouroboros-hermes/supervisor/report/changes/beyond-undo';
import { assertSaved, gapsIn } from '@ouroboros-hermes/supervisor/report/changes/gaps';
import { repositoryWords } from '@ouroboros-hermes/supervisor/report/changes/patch';
import { type UndoReport, undoView } from '@ouroboros-hermes/supervisor/report/changes/undo-view';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch, sessionReport } from '@ouroboros-hermes/supervisor/report/session-report';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import { sessionChanges } from '@ouroboros-hermes/supervisor/workspace/changes/session-changes';
import { exclusively } from '@ouroboros-hermes/supervisor/workspace/undo/exclusively';
import {
  commandToTakeBack,
  notTakenBack,
} from '@ouroboros-hermes/supervisor/workspace/undo/git-commands';
import { undoChanges } from '@ouroboros-hermes/supervisor/workspace/undo/undo';

export async function undo(
  { id = 'here', redo }: { id: string | undefined; redo: boolean },
  { host, program, audit }: CommandContext,
): Promise<CommandResult> {
  const session = findSession(host.stateDir, id, program, host.workdir);
  const state = await settle(session);
  const { start, latest } = newestLaunch(session, state);
  const own = (...words: string[]): string =>
    ownCommand({ ...start.invocation, program }, ...words);
  if (!latest.launch_ended) {
    const message = `Session ${session.id} is still running. Wait for it, or stop it: ${own('stop', session.id)}`;
    throw new CommandError('session_running', message, EXIT.stillRunning);
  }
  const changes = sessionChanges(session, state);
  assertSaved(changes, session.id, own('status', session.id));
  const result = exclusively(
    session,
    changes,
    (other) => own('stop', other),
    () => undoChanges(session.id, changes, redo),
  );

  const repositories = redo ? [] : changes.repositories.flatMap((each) => notTakenBack(each) ?? []);
  const reverse = redo
    ? { command: own('undo', session.id), reason: 'Take the changes back again.' }
    : { command: own('undo', session.id, '--redo'), reason: "Bring the session's changes back." };
  const report = changes.masker.deep<UndoReport>({
    session_id: session.id,
    redo,
    ...result,
    not_undone: [
      ...gapsIn(changes),
      ...(await aboutOtherSteps(session, state)),
      ...repositories.flatMap((each) => repositoryWords(each, start.settings.cwd)),
      ...(redo ? [] : beyondUndo(sessionReport(session, state), state.launches, changes.roots)),
    ],
    next_commands: [
      ...repositories
        .flatMap((each) => commandToTakeBack(each) ?? [])
        .map((command) => ({
          command,
          reason:
            'Take back the commits and branches too. This unstages everything, and changes no file.',
        })),
      ...(result.restored.length > 0 ? [reverse] : []),
    ],
  });
  audit.answer({ files_written: report.restored.map(({ path }) => path) });
  const failures = report.kept.filter(({ reason }) => reason === 'failed');
  const message = `Could not restore ${failures[0]?.path}: ${failures[0]?.message}. Mend that, and run this again.`;
  return {
    document:
      failures.length > 0 ? { ...report, error: { code: 'undo_incomplete', message } } : report,
    view: () => undoView(report, host),
    exitCode: failures.length > 0 ? EXIT.failed : EXIT.done,
  };
}

import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { aboutOtherSteps } from '@ouroboros-hermes/supervisor/closing/loop-run';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { assertSaved, gapsIn } from '@ouroboros-hermes/supervisor/report/changes/gaps';
import { comments, patchOf } from '@ouroboros-hermes/supervisor/report/changes/patch';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import {
  changedFile,
  compareLaunch,
} from '@ouroboros-hermes/supervisor/workspace/changes/launch-changes';
import { knowledgeAtHand } from '@ouroboros-hermes/supervisor/workspace/changes/knowledge';
import { sessionChanges } from '@ouroboros-hermes/supervisor/workspace/changes/session-changes';

export async function diff(
  { id = 'here' }: { id: string | undefined },
  { host, program }: CommandContext,
): Promise<CommandResult> {
  const session = findSession(host.stateDir, id, program, host.workdir);
  const state = await settle(session);
  const { start, latest } = newestLaunch(session, state);
  const running = latest.launch_ended
    ? undefined
    : await compareLaunch(session, state, knowledgeAtHand(state, host.env));
  const changes = sessionChanges(session, state, running?.record);
  assertSaved(
    changes,
    session.id,
    ownCommand({ ...start.invocation, program }, 'status', session.id),
  );
  const patch = patchOf(changes);
  const otherSteps = await aboutOtherSteps(session, state);
  const soFar = latest.launch_ended ? '' : ' so far';
  return {
    document: {
      session_id: session.id,
      patch,
      ...changes.masker.deep({
        files: changes.changes.flatMap((change) => changedFile(change) ?? []),
        repositories: changes.repositories.map(({ top, is_new, refs, commits }) => ({
          path: top,
          is_new,
          refs,
          commits,
        })),
      }),
      warnings: [...gapsIn(changes), ...otherSteps],
    },
    view: () => [
      view.patch(
        comments(otherSteps) +
          (patch || comments([`Session ${session.id} has changed no file${soFar}.`])),
      ),
    ],
  };
}

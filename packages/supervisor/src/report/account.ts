import type { Account, NextCommand, Source } from '@ouroboros-hermes/core';
import { oooAuto } from '@ouroboros-hermes/core/host/loop-commands';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { inTableOrder } from '../terms/grant.ts';
import type { Launch } from '../session/state.ts';
import { GOAL_FILE } from './handoff/names.ts';
import { resumeCommand } from './next-commands.ts';
import { systemsOf } from './outside.ts';
import { changedFiles } from './session-report.ts';

/** The ten answers about some launches of a session, but for those that a handoff gives. */
export function accountOf(
  sessionId: string,
  launches: readonly Launch[],
  newest: Launch,
): Omit<Account, 'artifacts' | 'downstream'> & { source: Source } {
  const all = (pick: (launch: Launch) => Iterable<string>): string[] =>
    [...new Set(launches.flatMap((launch) => [...pick(launch)]))].sort();
  const identity = launches.findLast(({ latest }) => latest.hermes_identified)?.latest
    .hermes_identified;
  const changed = changedFiles(launches).map(({ path }) => path);
  return {
    source: {
      path: identity?.install ?? newest.start.executable,
      git_commit: identity?.git_commit ?? null,
      runtime: { name: 'hermes-agent', version: identity?.version ?? null },
    },
    files_read: all(({ reads }) => reads),
    files_written: [...new Set([...all(({ writes }) => writes), ...changed])].sort(),
    permissions_used: inTableOrder(launches.flatMap(({ scopes }) => [...scopes])),
    ...systemsOf(launches),
    credentials_required: all(({ credentials, latest }) => [
      ...credentials,
      ...(latest.hermes_identified?.environment.secrets ?? []),
    ]),
    resume: resumeCommand(sessionId, newest),
  };
}

/** Hands the goal in a handoff folder to `ooo auto`, in the session's workspace. */
export function autoCommand(folder: string, cwd: string): NextCommand {
  const goal = shellCommand('cat', `${folder}/${GOAL_FILE}`);
  return {
    command: `(goal="$(${goal})" && ${shellCommand('cd', cwd)} && ${oooAuto('"$goal"')})`,
    reason: 'Have Ouroboros take the work further.',
  };
}

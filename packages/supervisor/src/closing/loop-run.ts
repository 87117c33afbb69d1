import type { SessionReport } from '../report/schema.ts';
import { sessionReport } from '../report/session-report.ts';
import type { SessionState } from '../session/state.ts';
import { goalOfRun, sessionsOfRun } from '../session/store/loop-runs.ts';
import { Session } from '../session/store/store.ts';
import { allSummaries } from './all-summaries.ts';
import { settle } from './settle.ts';

/** The whole Ouroboros run that a session is a step of, if any. */
export async function loopRunOf(
  { stateDir }: Session,
  state: SessionState,
): Promise<SessionReport['ouroboros_run']> {
  const run = state.launches[0]?.start.call?.run;
  if (run === undefined) return undefined;
  const members = sessionsOfRun(run, await allSummaries(stateDir));
  const sessions = members.map(async ({ session_id, status, reason, call, ...summary }) => {
    const session = new Session(stateDir, session_id);
    return {
      session_id,
      conversation_id: summary.conversation_ids?.at(-1) ?? null,
      role: call?.role ?? '',
      step: call?.step ?? '',
      status,
      reason,
      denied: summary.denials ? sessionReport(session, await settle(session)).denied : [],
    };
  });
  return { goal: goalOfRun(members), sessions: await Promise.all(sessions) };
}

/** `diff` and `undo` take one step of such a run, which must not pass for all of it. */
export async function aboutOtherSteps(
  { id, stateDir }: Session,
  state: SessionState,
): Promise<string[]> {
  const run = state.launches[0]?.start.call?.run;
  if (run === undefined) return [];
  const others = sessionsOfRun(run, await allSummaries(stateDir))
    .filter(({ session_id, files_changed }) => session_id !== id && files_changed !== 0)
    .map(({ session_id }) => session_id);
  if (others.length === 0) return [];
  return [
    `Other steps of this Ouroboros run changed files too. Name each, the newest first: ${others.reverse().join(', ')}.`,
  ];
}

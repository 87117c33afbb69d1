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

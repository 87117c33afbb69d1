import { messageOf } from '@ouroboros-hermes/core/errors';
import { hasBegun, listSessions, logTime, type Session } from '../session/store/store.ts';
import { savedSummary, type Summary } from '../session/store/summary.ts';

/** Every session, the last launched first. Only those with no saved summary have their log read. */
export async function allSummaries(stateDir: string): Promise<Summary[]> {
  const summaries: Summary[] = [];
  for (const session of listSessions(stateDir)) {
    const saved = savedSummary(session);
    if (saved) summaries.push(saved);
    else if (hasBegun(session)) summaries.push(await settledSummary(session));
  }
  return summaries
    .filter(({ launched_at }) => launched_at !== '')
    .sort((a, b) => (a.launched_at < b.launched_at ? 1 : -1));
}

/** One damaged session must not hide the others, and stays listed so that it can be pruned. */
async function settledSummary(session: Session): Promise<Summary> {
  let problem = 'Its log records no launch.';
  try {
    const { settle } = await import('./settle.ts');
    const { listRow } = await import('../report/list-row.ts');
    const summary = listRow(session, await settle(session));
    if (summary) return summary;
  } catch (error) {
    problem = messageOf(error);
  }
  const at = logTime(session);
  const ending = { status: 'failed', reason: 'log_unreadable' } as const;
  return {
    session_id: session.id,
    ...ending,
    launched_at: at,
    updated_at: at,
    cwd: '',
    title: problem,
  };
}

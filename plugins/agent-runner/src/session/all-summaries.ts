import { listSessions, logSize } from './store.ts';
import { savedSummary, summarise, type Summary } from './summary.ts';

/** Every session, the last launched first. Only those with no saved summary have their log read. */
export async function allSummaries(stateDir: string): Promise<Summary[]> {
  const summaries: Summary[] = [];
  for (const session of listSessions(stateDir)) {
    let summary = savedSummary(session);
    // A session with an empty log is just being created.
    if (!summary && logSize(session) > 0) {
      const { settle } = await import('./settle.ts');
      summary = summarise(session, await settle(session));
    }
    if (summary) summaries.push(summary);
  }
  return summaries.sort((a, b) => (a.launched_at < b.launched_at ? 1 : -1));
}

import { CommandError } from '@ouroboros-hermes/core';
import { readLog } from './log.ts';
import { deriveState } from './state.ts';
import { listSessions, logSize, type Session } from './store.ts';
import { savedSummary, summarise } from './summary.ts';

/** The session that an id, a unique prefix of one, or `last` names. */
export function findSession(stateDir: string, name: string, program: string): Session {
  const sessions = listSessions(stateDir);
  const matches =
    name === 'last'
      ? lastLaunched(sessions)
      : sessions.filter((each) => name !== '' && each.id.startsWith(name) && logSize(each) > 0);
  const [only] = matches;
  if (only && matches.length === 1) return only;
  if (only) {
    const ids = matches.slice(0, 5).map(({ id }) => id);
    throw new CommandError(
      'session_ambiguous',
      `"${name}" starts ${matches.length} session ids, among them ${ids.join(', ')}. Type more of it.`,
    );
  }
  throw new CommandError(
    'session_not_found',
    `No session "${name}" in ${stateDir}. To list them: ${program} status`,
  );
}

function lastLaunched(sessions: readonly Session[]): Session[] {
  const launchedAt = (session: Session): string | undefined =>
    (savedSummary(session) ?? summarise(session, deriveState(readLog(session.path('log')).records)))
      ?.launched_at;
  return sessions
    .map((session) => ({ session, at: launchedAt(session) ?? '' }))
    .filter(({ at }) => at !== '')
    .sort((a, b) => (a.at < b.at ? 1 : -1))
    .slice(0, 1)
    .map(({ session }) => session);
}

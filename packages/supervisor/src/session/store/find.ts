import { CommandError } from '@ouroboros-hermes/core/errors';
import { realPath } from '../../system/real-path.ts';
import { readLog } from '../log/log.ts';
import { hasBegun, listSessions, logTime, type Session } from './store.ts';
import { savedSummary } from './summary.ts';

/** The session that an id, a unique prefix of one, `last` or, in `folder`, `here` names. */
export function findSession(
  stateDir: string,
  name: string,
  program: string,
  folder = process.cwd(),
): Session {
  const sessions = listSessions(stateDir);
  if (name === 'here') return lastIn(realPath(folder), sessions, program);
  const matches =
    name === 'last'
      ? lastLaunched(sessions)
      : sessions.filter((each) => name !== '' && each.id.startsWith(name) && hasBegun(each));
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

function lastIn(folder: string, sessions: readonly Session[], program: string): Session {
  const [last] = lastLaunched(sessions.filter((session) => folderOf(session) === folder));
  if (last) return last;
  throw new CommandError(
    'session_not_found',
    `No session has worked in ${folder}. Go to its folder, or name it. To list them: ${program} status`,
  );
}

function folderOf(session: Session): string | undefined {
  try {
    const cwd =
      savedSummary(session)?.cwd ??
      readLog(session.path('log')).records.findLast((record) => record.type === 'launch_started')
        ?.settings.cwd;
    return cwd && realPath(cwd);
  } catch {
    return undefined;
  }
}

function lastLaunched(sessions: readonly Session[]): Session[] {
  return sessions
    .map((session) => ({ session, at: launchedAt(session) }))
    .filter(({ at }) => at !== '')
    .sort((a, b) => (a.at < b.at ? 1 : -1))
    .slice(0, 1)
    .map(({ session }) => session);
}

/** A damaged session keeps its place: it neither hides the others, nor lets an older one be last. */
function launchedAt(session: Session): string {
  const saved = savedSummary(session);
  if (saved) return saved.launched_at;
  if (!hasBegun(session)) return '';
  try {
    const { records } = readLog(session.path('log'));
    return records.findLast(({ type }) => type === 'launch_started')?.at ?? logTime(session);
  } catch {
    return logTime(session);
  }
}

import { CommandError } from '@ouroboros-hermes/core/errors';
import { realPath } from '../../system/real-path.ts';
import { readLog, stateOf } from '../log/log.ts';
import { hasBegun, listSessions, logTime, Session } from './store.ts';
import { leadOf, sessionsOfRun, withoutVerdicts } from './loop-runs.ts';
import { savedSummary, summarise, type Summary } from './summary.ts';

const CONVERSATION_ID = /^\d{8}_\d{6}_[\da-f]+$/;

/** The session that a conversation id, an id, a unique prefix of one, `last` or `here` names. */
export function findSession(
  stateDir: string,
  name: string,
  program: string,
  folder = process.cwd(),
): Session {
  const byConversation = findConversation(stateDir, name);
  if (byConversation) return byConversation;
  const sessions = listSessions(stateDir);
  if (name === 'here') return standingFor(lastIn(realPath(folder), sessions, program), sessions);
  const matches =
    name === 'last'
      ? lastLaunched(sessions).map((last) => standingFor(last, sessions))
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

/** By Hermes's own id, which is the one that Ouroboros shows. */
export function findConversation(stateDir: string, id: string): Session | undefined {
  if (!CONVERSATION_ID.test(id)) return undefined;
  return listSessions(stateDir).find((session) =>
    summaryOf(session)?.conversation_ids?.includes(id),
  );
}

/** An Ouroboros run ends by asking a model for a verdict, which is not the session that is meant. */
function standingFor(session: Session, sessions: readonly Session[]): Session {
  const run = summaryOf(session)?.call?.run;
  if (run === undefined) return session;
  const summaries = sessions.flatMap((each) => savedSummary(each) ?? summaryOf(each) ?? []);
  const meant = withoutVerdicts(sessionsOfRun(run, summaries), 'running');
  return new Session(session.stateDir, leadOf(meant)?.session_id ?? session.id);
}

function summaryOf(session: Session): Summary | undefined {
  const saved = savedSummary(session);
  try {
    return saved?.conversation_ids
      ? saved
      : summarise(session, stateOf(readLog(session.path('log'))));
  } catch {
    return undefined;
  }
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
  const cwd = (savedSummary(session) ?? summaryOf(session))?.cwd;
  return cwd && realPath(cwd);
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

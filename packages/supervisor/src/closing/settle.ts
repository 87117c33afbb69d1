import { existsSync } from 'node:fs';
import { systemErrorCode } from '@ouroboros-hermes/core/errors';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import { signal } from '../system/processes/identity.ts';
import { waitUntil } from '../system/processes/wait.ts';
import { lockHolder, tryLock } from '../session/store/lock.ts';
import { readLog, SessionLog, stateOf } from '../session/log/log.ts';
import { deriveState, type SessionState } from '../session/state.ts';
import { logSize, type Session } from '../session/store/store.ts';
import { savedSummary } from '../session/store/summary.ts';

const WINDING_UP_MILLISECONDS = 30_000;

/** A session's true state. If its supervisor has died or hung, the launch is wound up first. */
export async function settle(session: Session): Promise<SessionState> {
  const locks = session.path('locks');
  const read = (): SessionState => stateOf(readLog(session.path('log')));
  const holder = lockHolder(locks);
  if (holder) {
    const size = logSize(session);
    const state = read();
    const launch = state.launches.at(-1);
    const isSupervised = holder.pid === launch?.start.supervisor.pid && !launch.latest.launch_ended;
    if (!launch || (isSupervised && !isHung(session))) return state;
    if (isSupervised) signal(holder, 'SIGKILL');
    // The holder is winding a launch up, or is about to record a new one.
    const hasMovedOn = (): boolean =>
      lockHolder(locks)?.pid !== holder.pid || logSize(session) !== size;
    return (await waitUntil(hasMovedOn, WINDING_UP_MILLISECONDS)) ? settle(session) : read();
  }
  const state = read();
  const hasEnded = state.launches.at(-1)?.latest.launch_ended !== undefined;
  if (hasEnded && savedSummary(session) && hasHandoff(session)) return state;
  return (await recover(session)) ? read() : settle(session);
}

function hasHandoff(session: Session): boolean {
  try {
    return Boolean(readHandoff(session.path('handoff')));
  } catch {
    return false;
  }
}

/** The gate leaves this mark when the supervisor falls silent, and ends Hermes. */
export function isHung(session: Session): boolean {
  return existsSync(session.path('hungMarker'));
}

/** False if another process took the lock first. */
async function recover(session: Session): Promise<boolean> {
  const release = tryLock(session.path('locks'));
  if (!release) return false;
  try {
    const log = new SessionLog(session.path('log'));
    const latest = log.state.launches.at(-1)?.latest;
    if (isHung(session) && !latest?.launch_ended && !latest?.stop_requested) {
      const message = 'The supervisor stopped answering, so the gate ended Hermes.';
      log.append({ type: 'stop_requested', reason: 'supervisor_hung', message });
    }
    const { concludeLaunch } = await import('./conclude.ts');
    await concludeLaunch(session, log);
  } catch (error) {
    // On a full disk the ending may be on record while the handoff has to wait.
    const launch = deriveState(readLog(session.path('log')).records).launches.at(-1);
    if (!systemErrorCode(error) || !launch?.latest.launch_ended) throw error;
  } finally {
    release();
  }
  return true;
}

import { existsSync } from 'node:fs';
import { lockHolder } from '../session/store/lock.ts';
import { Session } from '../session/store/store.ts';

/** A supervisor that hangs has lost its Hermes, and waits for someone to wind it up. */
export function isRunning(stateDir: string, sessionId: string): boolean {
  const session = new Session(stateDir, sessionId);
  return lockHolder(session.path('locks')) !== undefined && !existsSync(session.path('hungMarker'));
}

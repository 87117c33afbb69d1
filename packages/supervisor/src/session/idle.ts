import { count } from '@ouroboros-hermes/core/text/words';
import type { Stop } from '../terms/stop.ts';
import { setterOf } from '../terms/bounds.ts';
import { CHAT_IDLE_SECONDS, type Limits } from '../terms/settings.ts';
import { openQuestion } from './approval.ts';
import type { SessionState } from './state.ts';

export function durationWords(seconds: number): string {
  return seconds % 3600 === 0 ? count(seconds / 3600, 'hour') : count(seconds, 'second');
}

export function idleWords({ idle_seconds: seconds = CHAT_IDLE_SECONDS }: Limits): string {
  return durationWords(seconds);
}

/** Why a chat should end now: nobody is attached, and nothing has been recorded for too long. */
export function idleLimit({ launches, last }: SessionState, now: number): Stop | undefined {
  const launch = launches.at(-1);
  if (!last || !launch?.latest.gate_armed || launch.latest.attendance?.attached) return undefined;
  if (openQuestion(launch)) return undefined;
  const { limits } = launch.start.settings;
  if ((now - Date.parse(last.at)) / 1000 < (limits.idle_seconds ?? CHAT_IDLE_SECONDS))
    return undefined;
  const message = `The chat was detached and idle for ${idleWords(limits)}, which ${setterOf('idle_seconds', limits, launch.start.grant.bounds)} sets.`;
  return { reason: 'idle', message };
}

import { count } from '@ouroboros-hermes/core/text/words';
import type { Stop } from '../terms/stop.ts';
import type { Limits } from '../terms/settings.ts';
import { totalTokens, type Usage } from '../terms/usage.ts';

const SAME_CALL_DENIALS = 5;
const DENIALS_IN_A_ROW = 20;

/** Why no further model call may be made. The call that crosses a limit is the last. */
export function limitReached(usage: Usage, limits: Limits): Stop | undefined {
  if (limits.turns !== null && usage.turns >= limits.turns) {
    return reached('turn_limit', count(limits.turns, 'turn'), '--max-turns');
  }
  if (limits.tokens !== null && totalTokens(usage) >= limits.tokens) {
    return reached('token_limit', count(limits.tokens, 'token'), '--max-tokens');
  }
  if (limits.cost_usd !== null && usage.priced_usd >= limits.cost_usd) {
    return reached('cost_limit', `$${limits.cost_usd}`, '--max-cost');
  }
  return undefined;
}

export function timeLimit(seconds: number): Stop {
  return reached('timeout', count(seconds, 'second'), '--timeout');
}

function reached(reason: Stop['reason'], limit: string, flag: string): Stop {
  return { reason, message: `The run reached its limit of ${limit}, which ${flag} sets.` };
}

/** Notices an agent that keeps asking for what it cannot have. */
export class DenialCounter {
  readonly #byCall = new Map<string, number>();
  #inARow = 0;

  allowed(): void {
    this.#inARow = 0;
  }

  /** `call` is any text that is equal for equal calls. */
  denied(call: string): Stop | undefined {
    const times = (this.#byCall.get(call) ?? 0) + 1;
    this.#byCall.set(call, times);
    this.#inARow++;
    if (times >= SAME_CALL_DENIALS) {
      return { reason: 'denial_loop', message: `The same call was denied ${times} times.` };
    }
    if (this.#inARow >= DENIALS_IN_A_ROW) {
      return { reason: 'denial_loop', message: `${this.#inARow} calls in a row were denied.` };
    }
    return undefined;
  }
}

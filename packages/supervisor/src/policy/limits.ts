import { count } from '@ouroboros-hermes/core/text/words';
import type { Stop } from '../terms/stop.ts';
import { setterOf } from '../terms/bounds.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import type { Limits } from '../terms/settings.ts';
import { totalTokens, type Usage } from '../terms/usage.ts';

const SAME_CALL_DENIALS = 5;
const DENIALS_IN_A_ROW = 20;

type Terms = Pick<LaunchPlan, 'settings' | 'grant'>;

/** Why no further model call may be made. The call that crosses a limit is the last. */
export function limitReached(usage: Usage, terms: Terms): Stop | undefined {
  const { turns, tokens, cost_usd } = terms.settings.limits;
  if (turns !== null && usage.turns >= turns)
    return reached('turn_limit', count(turns, 'turn'), 'turns', terms);
  if (tokens !== null && totalTokens(usage) >= tokens)
    return reached('token_limit', count(tokens, 'token'), 'tokens', terms);
  if (cost_usd !== null && usage.priced_usd >= cost_usd)
    return reached('cost_limit', `$${cost_usd}`, 'cost_usd', terms);
  return undefined;
}

export function timeLimit(terms: Terms): Stop {
  return reached('timeout', count(terms.settings.limits.seconds ?? 0, 'second'), 'seconds', terms);
}

function reached(reason: Stop['reason'], limit: string, name: keyof Limits, terms: Terms): Stop {
  const setter = setterOf(name, terms.settings.limits, terms.grant.bounds);
  return { reason, message: `The run reached its limit of ${limit}, which ${setter} sets.` };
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

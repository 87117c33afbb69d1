import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { count } from '@ouroboros-hermes/core/text/words';
import { LIMIT_FLAGS, type Limits } from '@ouroboros-hermes/supervisor/terms/settings';
import {
  addUsage,
  NO_USAGE,
  totalTokens,
  type Usage,
} from '@ouroboros-hermes/supervisor/terms/usage';

/** Room for Hermes to retry a provider that failed. */
const TURNS_FOR_ONE_SKILL = 4;

/** One set of limits over many launches. As in a run, the call that crosses a limit is the last. */
export class Budget {
  readonly usage: Usage = { ...NO_USAGE };
  readonly #started = performance.now();

  constructor(private readonly limits: Limits) {}

  spend(usage: Usage): void {
    addUsage(this.usage, usage);
  }

  /** For the next launch. */
  get left(): Limits {
    const { seconds, tokens, cost_usd } = this.limits;
    return {
      seconds: seconds && Math.ceil(seconds - (performance.now() - this.#started) / 1000),
      tokens: tokens && tokens - totalTokens(this.usage),
      cost_usd: cost_usd && cost_usd - this.usage.priced_usd,
      turns: TURNS_FOR_ONE_SKILL,
    };
  }

  /** Why nothing more may be asked. */
  get exhaustion(): CommandError | undefined {
    const { left, limits } = this;
    const reached = (name: keyof Limits, code: string, limit: string) =>
      (left[name] ?? 1) > 0
        ? undefined
        : new CommandError(
            code,
            `It reached its limit of ${limit} (${LIMIT_FLAGS[name]}).`,
            code === 'timeout' ? EXIT.timedOut : EXIT.failed,
          );
    return (
      reached('seconds', 'timeout', count(limits.seconds ?? 0, 'second')) ??
      reached('tokens', 'token_limit', count(limits.tokens ?? 0, 'token')) ??
      reached('cost_usd', 'cost_limit', `$${limits.cost_usd}`)
    );
  }
}

import { platformScope } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import type { Handlers } from '../../gate/messages.ts';
import { ANOTHER_HERMES, TO_ANOTHER_HERMES } from '../../policy/stored-jobs.ts';
import { inTableOrder, isGranted } from '../../terms/grant.ts';
import type { Oversight } from '../oversight.ts';

/** Decides and records what an imported job does besides its turn. */
export function reviewedJobHandlers(
  oversight: Oversight,
): Handlers<'may_deliver' | 'delivered' | 'job_halted'> {
  const { plan, recorder } = oversight;
  return {
    may_deliver({ platforms }) {
      const grant = oversight.grant();
      if (!grant || !plan.job?.deliver) return { allow: false };
      if (platforms.includes(ANOTHER_HERMES)) {
        const message = `Nothing was sent, since ${TO_ANOTHER_HERMES}. Leave --deliver out.`;
        oversight.stop({ reason: 'ungated_mode', message });
        return { allow: false };
      }
      const scopes = inTableOrder(platforms.map(platformScope));
      const missing = scopes.filter((scope) => !isGranted(scope, grant));
      if (missing.length === 0)
        return { allow: recorder.record({ type: 'delivery_allowed', platforms }) };
      recorder.record({ type: 'delivery_denied', scopes: missing });
      oversight.stop({
        reason: 'delivery_denied',
        message: `Delivery needs ${missing.join(' and ')}, trusted and confirmed. Nothing was sent.`,
      });
      return { allow: false };
    },
    delivered: ({ platforms, error }) =>
      recorder.record(
        error === null
          ? { type: 'delivered', platforms, scopes: inTableOrder(platforms.map(platformScope)) }
          : { type: 'delivery_failed', message: recorder.line(error, 500) },
      ),
    job_halted: ({ reason, message }) =>
      oversight.stop({ reason, message: recorder.line(message, 2000) }),
  };
}

import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { ScheduleTerms } from '../../schedule/formats.ts';
import type { Session } from '../../session/store/store.ts';
import type { Invocation } from '../../terms/plan.ts';
import { commandToTrust, runnerTrust } from '../../terms/trust.ts';
import { grantFor } from '../authority.ts';
import type { LaunchRequest } from '../request.ts';
import { newWork } from '../work.ts';

export const SCHEDULING = 'hermes:cron';

/** Throws unless scheduling is trusted. Asked when a job is added, and at each firing. */
export function requireTrustToSchedule(host: Host, allow: Scope[]): void {
  const everything = { only: null, deny: [], tools: null };
  const grant = grantFor(runnerTrust(host), everything, { allow, confirm: [] });
  if (grant.trusted.includes(SCHEDULING)) return;
  const fix =
    grant.basis === 'allow'
      ? 'Add it to --allow.'
      : `To grant it:\n  ${commandToTrust([SCHEDULING], grant)}`;
  throw new CommandError(
    'scope_not_granted',
    `A schedule needs ${SCHEDULING}. ${fix}`,
    EXIT.blocked,
  );
}

/** The launch that a schedule's confirmation stands for. */
export function standingRequest(
  terms: ScheduleTerms,
  session: Session,
  invocation: Invocation,
): LaunchRequest {
  const { settings, prompt, bundles, allow, confirm, amend, secrets, preset, deliver } = terms;
  const work = { ...newWork(session.stateDir, settings, prompt), session, bundles };
  return { ...work, mode: 'turn', invocation, allow, confirm, amend, secrets, preset, deliver };
}

/** Whoever calls the tick, a job finds the programs and the trust record that it was added with. */
export function standingHost(terms: ScheduleTerms, host: Host): Host {
  const env = { ...host.env, HERMES_HOME: undefined, ...terms.environment };
  return { ...host, env, lockfile: terms.lockfile, trustRoot: terms.trust_root };
}

import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { planLaunch } from '@ouroboros-hermes/supervisor/launch/plan-launch';
import type { LaunchRequest, Work } from '@ouroboros-hermes/supervisor/launch/request';
import { startSupervisor } from '@ouroboros-hermes/supervisor/launch/start';
import { fullAccount } from '@ouroboros-hermes/supervisor/report/session-audit';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import type { Launch, SessionState } from '@ouroboros-hermes/supervisor/session/state';
import { logSize, type Session } from '@ouroboros-hermes/supervisor/session/store/store';
import type { Invocation } from '@ouroboros-hermes/supervisor/terms/plan';
import { listOf, scopeList } from '../options/flags.ts';
import type { TurnInput, WaitingInput } from '../options/options.ts';
import { follow } from '../watch/follow.ts';
import { outcomeOf, patienceOf } from '../watch/outcome.ts';
import { spellingOf } from './spelling.ts';

/** A launch that outlasts one turn. Its command has its mode's name. */
export interface Service {
  mode: LaunchRequest['mode'];
  /** Cancels the launch, if the command's own signal should not. */
  cancel?: AbortSignal;
  /** What the command does once Hermes is starting, in place of following its log. */
  stay(session: Session, logOffset: number): Promise<SessionState>;
}

export interface LaunchResult {
  session: Session;
  launch: Launch;
  outcome: CommandResult;
}

export function requestOf(
  command: string,
  work: Work,
  input: TurnInput,
  context: CommandContext,
  service?: Pick<Service, 'mode'>,
): LaunchRequest {
  return {
    ...work,
    mode: service?.mode ?? 'turn',
    invocation: invocationOf(context, service?.mode ?? command),
    bundles: input.bundle.length > 0 ? listOf(input.bundle) : work.bundles,
    allow: scopeList('--allow', input.allow),
    confirm: scopeList('--confirm', input.confirm),
    amend: scopeList('--amend', input.amend),
    secrets: listOf(input.secret),
    preset: input.preset,
    deliver: input.deliver,
  };
}

/** Launches Hermes, and stays with it for as long as the user wants and the host lets us. */
export async function carryOut(
  request: LaunchRequest,
  input: WaitingInput & { detach: boolean },
  context: CommandContext,
  service?: Service,
): Promise<LaunchResult> {
  const { host, audit, signal } = context;
  const { session } = request;
  const plan = await planLaunch(request, host);
  audit.trustState = plan.grant.basis === 'trust' ? 'trusted' : 'discovered';
  const offset = logSize(session);
  signal.throwIfAborted();
  await startSupervisor(plan, service?.cancel ?? signal);
  audit.permissionUsed('hermes:launch');

  const following = { offset, seconds: patienceOf(input, host), outlastsCancel: true };
  const state = input.detach
    ? await settle(session)
    : await (service?.stay(session, offset) ?? follow(session, context, following));
  const newest = newestLaunch(session, state);
  const own = state.launches.filter(({ start }) => start.invocation.run_id === audit.id);
  const { permissions_used, ...answers } = fullAccount(session, own, newest);
  for (const scope of permissions_used) audit.permissionUsed(scope);
  audit.answer(answers);
  return { session, launch: newest, outcome: outcomeOf(session, state, input, host) };
}

export function invocationOf(context: CommandContext, command: string): Invocation {
  return { ...spellingOf(context), command, run_id: context.audit.id };
}

import { type CommandContext, type CommandResult } from '@ouroboros-hermes/core';
import type { Grant } from '@ouroboros-hermes/supervisor/terms/grant';
import { runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';
import { applyPreset } from '@ouroboros-hermes/supervisor/launch/presets/apply';
import { Presets } from '@ouroboros-hermes/supervisor/launch/presets/store';
import { fullAccount } from '@ouroboros-hermes/supervisor/report/session-audit';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { holdToReview, prepareReviewed } from '@ouroboros-hermes/supervisor/launch/review/hold-to-review';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import type { Launch, SessionState } from '@ouroboros-hermes/supervisor/session/state';
import { logSize, type Session } from '@ouroboros-hermes/supervisor/session/store/store';
import type { LaunchPlan } from '@ouroboros-hermes/supervisor/terms/plan';
import { follow } from '../watch/follow.ts';
import { outcomeOf, patienceOf } from '../watch/outcome.ts';
import { grantFor } from '@ouroboros-hermes/supervisor/launch/authority';
import { findHermes } from '@ouroboros-hermes/supervisor/launch/executable';
import type { TurnInput } from '../options/options.ts';
import { listOf, variableNames } from '../options/flags.ts';
import { startSupervisor, surroundingsOf } from '@ouroboros-hermes/supervisor/launch/start';

/** A launch that outlasts one turn. It needs no prompt, and has no limits but those given. */
export interface Service {
  command: 'chat' | 'gateway';
  /** Throws unless the grant is enough to start. */
  check?(grant: Grant): void;
  /** What the command does once Hermes is starting, in place of following its log. */
  stay(session: Session, logOffset: number): Promise<SessionState>;
}

export interface Turn extends Pick<
  LaunchPlan,
  'prompt' | 'isTask' | 'resumes' | 'earlierLaunches'
> {
  command: 'run' | 'resume';
  service: Service | undefined;
  session: Session;
  settings: Settings;
}

export interface TurnResult {
  session: Session;
  launch: Launch;
  outcome: CommandResult;
}

/** Launches Hermes for one turn, and stays with it for as long as the user wants and the host lets us. */
export async function takeTurn(
  turn: Turn,
  input: TurnInput,
  context: CommandContext,
): Promise<TurnResult> {
  const { command, service, session, settings: asked, ...work } = turn;
  const { host, audit, signal } = context;
  const held = holdToReview(asked, input);
  const settings =
    input.preset === undefined
      ? held
      : applyPreset(held, new Presets(held, host).read(input.preset));
  const secrets = variableNames('--secret', input.secret);
  const grant = grantFor(runnerTrust(host), settings.narrowing, input);
  service?.check?.(grant);
  audit.trustState = grant.basis === 'trust' ? 'trusted' : 'discovered';
  const plan: LaunchPlan = {
    ...work,
    ...surroundingsOf(context, service?.command ?? command),
    purpose: service?.command ?? 'turn',
    stateDir: session.stateDir,
    sessionId: session.id,
    bundles: listOf(input.bundle),
    settings,
    executable: findHermes(settings.hermes, host),
    grant: service ? { ...grant, attended: true } : grant,
    secrets,
  };
  plan.job = await prepareReviewed(plan, session.path('reviewed'), input);
  const offset = logSize(session);
  signal.throwIfAborted();
  // A signal to the command that shows a chat only detaches it.
  await startSupervisor(plan, service?.command === 'chat' ? new AbortController().signal : signal);
  audit.permissionUsed('hermes:launch');

  const state = input.detach
    ? await settle(session)
    : await (service?.stay(session, offset) ??
        follow(session, context, {
          offset,
          seconds: patienceOf(input, host),
          outlastsCancel: true,
        }));
  const launch = newestLaunch(session, state);
  const own = state.launches.filter(({ start }) => start.invocation.run_id === audit.id);
  const { permissions_used, ...answers } = fullAccount(session, own, launch);
  for (const scope of permissions_used) audit.permissionUsed(scope);
  audit.answer(answers);
  return { session, launch, outcome: outcomeOf(session, state, input, host) };
}

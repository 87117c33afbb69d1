import { messageOf } from '@ouroboros-hermes/core/errors';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Hook } from '../gate/messages.ts';
import { confirmableScopes, withConfirmed } from '../terms/confirmation.ts';
import { type Grant, isGranted } from '../terms/grant.ts';
import { currentGrant, runnerTrust } from '../terms/trust.ts';
import type { BrokeredSecret } from '../terms/secrets.ts';
import type { Stop } from '../terms/stop.ts';
import type { Actor } from '../session/log/events.ts';
import { grantOf, type Launch, type SessionState } from '../session/state.ts';
import type { HermesProcess } from './process/hermes-process.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import type { Places } from '../policy/places.ts';
import type { Session } from '../session/store/store.ts';
import type { Baseline } from '../workspace/snapshot/baseline.ts';
import type { Mode } from './mode.ts';
import type { Recorder } from './recorder.ts';

/** What every handler of the gate's messages shares: the grant, the record, and the way to stop. */
export class Oversight {
  readonly launch: Launch;
  readonly subagents = new Set<string>();
  /** The scopes of calls that were confirmed once and are still running, by call. */
  readonly confirmedCalls = new Map<string, Scope[]>();
  /** Known once Hermes has said which variables it has. */
  brokered: readonly BrokeredSecret[] = [];
  /** There once the workspace is saved, if the launch can write. */
  baseline: Baseline | undefined;
  /** Hermes's, which the agent cannot change. */
  python: string | undefined;
  readonly #conversationOfTask = new Map<string, string>();
  #hermes: Pick<HermesProcess, 'end'> | undefined;
  #places: Places | undefined;
  #isStopping = false;

  constructor(
    readonly plan: LaunchPlan,
    readonly mode: Mode,
    readonly session: Session,
    readonly state: SessionState,
    readonly recorder: Recorder,
  ) {
    this.launch = state.launches.at(-1) as Launch;
  }

  /** Known once Hermes has said where it is. */
  get places(): Places {
    if (!this.#places) throw new Error('the gate asked about a path before it had said hello');
    return this.#places;
  }

  set places(places: Places) {
    this.#places = places;
  }

  get isStopping(): boolean {
    return this.#isStopping;
  }

  control(hermes: Pick<HermesProcess, 'end'>): void {
    this.#hermes = hermes;
    if (this.#isStopping) hermes.end();
  }

  /** The first reason stands. From then on nothing more is allowed. */
  stop({ reason, message }: Stop): void {
    if (this.#isStopping || this.launch.latest.launch_ended) return;
    this.#isStopping = true;
    this.#hermes?.end();
    this.recorder.record({
      type: 'stop_requested',
      reason,
      message: this.recorder.masker.text(message),
    });
  }

  /** The grant under the trust record as it is now. Undefined once the run is being stopped. */
  grant(): Grant | undefined {
    if (this.mode.trialScopes) return this.plan.grant;
    try {
      const grant = currentGrant(grantOf(this.launch), runnerTrust(this.plan.trust));
      if (isGranted('hermes:launch', grant)) return this.#isStopping ? undefined : grant;
      const message = 'The runner was disabled, or lost its trust, during the run.';
      this.stop({ reason: 'trust_revoked', message });
    } catch (error) {
      this.stop({ reason: 'trust_revoked', message: messageOf(error) });
    }
    return undefined;
  }

  /** The most that this launch could come to be granted, if a person confirms all. */
  reach(): Grant {
    const { grant } = this.plan;
    return this.mode.asksPerson ? withConfirmed(grant, confirmableScopes(grant)) : grant;
  }

  actorOf({ session_id, task_id, background }: Hook): Actor {
    // A call from inside `execute_code` names only its task.
    const conversation = session_id || (this.#conversationOfTask.get(task_id) ?? '');
    this.#conversationOfTask.set(task_id, conversation);
    if (background) return { conversation, role: 'background' };
    return { conversation, role: this.subagents.has(conversation) ? 'subagent' : 'agent' };
  }
}

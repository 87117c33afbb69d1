import { messageOf } from '@ouroboros-hermes/core/internal';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Hook } from '../gate/messages.ts';
import { confirmableScopes, withConfirmed } from '../terms/confirmation.ts';
import { type Grant, isGranted } from '../terms/grant.ts';
import { currentGrant, runnerTrust } from '../terms/trust.ts';
import type { Stop } from '../session/ending.ts';
import type { Actor } from '../session/log/events.ts';
import { grantOf, type Launch } from '../session/state.ts';
import type { HermesProcess } from './process/hermes-process.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import type { Recorder } from './recorder.ts';

/** What every handler of the gate's messages shares: the grant, the record, and the way to stop. */
export class Oversight {
  readonly subagents = new Set<string>();
  /** The scopes of calls that were confirmed once and are still running, by call. */
  readonly confirmedCalls = new Map<string, Scope[]>();
  readonly #conversationOfTask = new Map<string, string>();
  #hermes: Pick<HermesProcess, 'end'> | undefined;
  #isStopping = false;

  constructor(
    readonly plan: LaunchPlan,
    readonly launch: Launch,
    readonly recorder: Recorder,
  ) {}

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
    // A check calls no model and no tool, so it needs no trust.
    if (this.plan.purpose === 'check') return this.plan.grant;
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

  /** The most that this launch could come to be granted: in a chat, the person can confirm more. */
  reach(): Grant {
    const { purpose, grant } = this.plan;
    return purpose === 'chat' ? withConfirmed(grant, confirmableScopes(grant)) : grant;
  }

  actorOf({ session_id, task_id, background }: Hook): Actor {
    // A call from inside `execute_code` names only its task.
    const conversation = session_id || (this.#conversationOfTask.get(task_id) ?? '');
    this.#conversationOfTask.set(task_id, conversation);
    if (background) return { conversation, role: 'background' };
    return { conversation, role: this.subagents.has(conversation) ? 'subagent' : 'agent' };
  }
}

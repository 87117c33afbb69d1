import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Handlers } from '../gate/messages.ts';
import type { Grant } from '../terms/grant.ts';
import type { LaunchPlan } from '../terms/plan.ts';
import type { Oversight } from './oversight.ts';
import type { HermesCommand, HermesProcess } from './process/hermes-process.ts';

/** A kind of launch. Each is one file of `modes/`: what serves a launch never asks which it is. */
export interface Mode {
  /**
   * It outlasts one turn, and people write to it. So it needs no prompt, has no limits but those
   * given, and a loop of denials ends only the turn.
   */
  isService: boolean;
  /** Hermes's arguments. They travel over the gate's socket. */
  arguments(plan: LaunchPlan): string[];
  /** What the list of processes shows after the gate's subcommand. */
  label?: string[];
  /** Throws unless the grant is enough to start. */
  require?(grant: Grant): void;
  /** Its scopes, if it lets no agent exist and so needs no trust. */
  trialScopes?: Scope[];
  /** Hermes finds each conversation by itself, so a resume names none. */
  hasManyConversations?: boolean;
  /** A person can confirm a scope when a call needs it. */
  asksPerson?: boolean;
  /** In place of a process with pipes. */
  start?(oversight: Oversight, command: HermesCommand): Promise<HermesProcess>;
  /** Its own answers to the gate, beside or around the `shared` ones. */
  handlers?(oversight: Oversight, shared: Handlers<SharedMessage>): Partial<Handlers>;
  /** Gives what is done every second. */
  clock?(oversight: Oversight, hermes: HermesProcess): () => void;
}

type SharedMessage = 'armed' | 'backend' | 'turn_start' | 'model_result' | 'answer';

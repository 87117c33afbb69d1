import type { ExitCode } from '@ouroboros-hermes/core';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import type { Grant } from './grant.ts';
import type { TrustPlaces } from './trust.ts';
import type { JobPlan } from './review.ts';
import type { Settings } from './settings.ts';

/** How the user started a launch, so that the commands we print work the same way. */
export interface Invocation {
  /** `ooo hermes` or `ooo-hermes`. */
  program: string;
  command: string;
  /** Null for the default place. */
  state_dir: string | null;
  /** Joins the launch to its command in the audit ledger. */
  run_id: string;
}

/** A launch as a step of one `ooo run`, `ooo auto` or `opinion`. */
export interface LoopCall {
  /** The same in every launch of that run. */
  run: string;
  /** A `model` call is an interview, a score or the like. */
  role: 'worker' | 'investigator' | 'model' | 'opinion';
  /** Null where its prompt does not show one. */
  goal: string | null;
  /** What this launch is to do, without Ouroboros's standing instructions. */
  step: string;
}

/** A launch as one firing of a schedule. */
export interface ScheduledFiring {
  schedule_id: string;
  /** The job's name. */
  name: string;
  /** When it was due. */
  due: string;
  /** How many runs fell due after that one, and are not made up. */
  missed: number;
}

/** All that a supervisor needs. It holds secrets, so it travels over a pipe and is never stored. */
export interface LaunchPlan {
  /** A key of `MODES`. */
  mode: string;
  stateDir: string;
  sessionId: string;
  /** How many launches the session had when the plan was made. */
  earlierLaunches: number;
  resumes: string | null;
  invocation: Invocation;
  prompt: string;
  /** False where the prompt is only our own "carry on". */
  isTask: boolean;
  bundles: string[];
  /** The imported job that this launch runs. */
  job?: JobPlan;
  /** Set where Ouroboros started it. */
  call?: LoopCall;
  /** Set where a schedule started it. */
  schedule?: ScheduledFiring;
  /** Further folders that may be read. */
  reference?: string[];
  /** The one file that may be written without `filesystem:write`. */
  resultFile?: string;
  /** Keeps the user's memory, persona and rule files from the model, and it from them. */
  isImpersonal?: boolean;
  settings: Settings;
  executable: string;
  grant: Grant;
  /** Each `NAME` or `NAME@HOST`. */
  secrets: string[];
  ambient: Environment;
  trust: TrustPlaces;
}

/** The supervisor's one message to the command that started it. */
export type StartReport =
  { started: true } | { started: false; code: string; message: string; exitCode: ExitCode };

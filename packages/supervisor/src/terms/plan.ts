import type { ExitCode } from '@ouroboros-hermes/core';
import type { Environment } from '@ouroboros-hermes/core/internal';
import type { Grant } from './grant.ts';
import type { TrustPlaces } from './trust.ts';
import type { JobPlan } from './review.ts';
import type { Invocation } from '../session/log/events.ts';
import type { Settings } from './settings.ts';

/** All that a supervisor needs. It holds secrets, so it travels over a pipe and is never stored. */
export interface LaunchPlan {
  /** `check` arms the gate and then lets Hermes exit, with no model call. */
  purpose: 'turn' | 'chat' | 'gateway' | 'check';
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
  settings: Settings;
  executable: string;
  grant: Grant;
  secrets: string[];
  ambient: Environment;
  trust: TrustPlaces;
}

/** The supervisor's one message to the command that started it. */
export type StartReport =
  { started: true } | { started: false; code: string; message: string; exitCode: ExitCode };

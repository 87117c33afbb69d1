import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { ModeName } from '../serve/modes/index.ts';
import type { Session } from '../session/store/store.ts';
import type { Bound } from '../terms/bounds.ts';
import type { Invocation, LaunchPlan } from '../terms/plan.ts';

/** Where a launch takes up the work: see `newWork` and `continuedWork`. */
export interface Work extends Pick<
  LaunchPlan,
  'settings' | 'prompt' | 'isTask' | 'bundles' | 'resumes' | 'earlierLaunches'
> {
  session: Session;
}

/** What a caller asks for. Trust, a review and the bounds decide how much of it is granted. */
export interface LaunchRequest
  extends
    Work,
    Pick<LaunchPlan, 'call' | 'schedule' | 'reference' | 'resultFile' | 'isImpersonal'> {
  mode: ModeName;
  invocation: Invocation;
  /** Narrows trust, or stands in for it where Ouroboros has no record of the runner. */
  allow: Scope[];
  confirm: Scope[];
  /** Added to the reviewed scopes. */
  amend: Scope[];
  /** Variables, each as `NAME` or `NAME@HOST`. */
  secrets: string[];
  /** A saved preset's name, or the path of a policy file. */
  preset?: string | undefined;
  bounds?: Bound[];
  /** Whether a reviewed job's result is sent. */
  deliver: boolean;
  /** Word of an earlier failure, to send in place of running the job. */
  failure?: string;
}

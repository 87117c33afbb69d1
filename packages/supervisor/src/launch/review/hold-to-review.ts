import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { MODES } from '../../serve/modes/index.ts';
import type { LaunchRequest } from '../request.ts';
import { BASIC_SCOPES, type Grant, inTableOrder } from '../../terms/grant.ts';
import { commandToTrust } from '../../terms/trust.ts';
import type { Settings } from '../../terms/settings.ts';
import { mismatch } from './mismatch.ts';
import { ensureCopy } from './private-copy.ts';
import type { JobPlan } from '../../terms/review.ts';

/** Applies `--amend`, and refuses any other way past the reviewed scopes. */
export function holdToReview({
  settings,
  amend: added,
  confirm,
  deliver,
}: LaunchRequest): Settings {
  const { review, narrowing } = settings;
  if (!review) {
    if (added.length === 0 && !deliver) return settings;
    throw new CommandError('usage', '--amend and --deliver go with --from HANDOFF.');
  }
  const known = [...BASIC_SCOPES, ...review.scopes];
  const amended = inTableOrder([...review.amended, ...added]).filter(
    (each) => !known.includes(each),
  );
  const only = inTableOrder([...(narrowing.only ?? review.scopes), ...added]);
  const beyond = inTableOrder([...only, ...confirm]).filter(
    (scope) => !known.includes(scope) && !amended.includes(scope),
  );
  if (beyond.length > 0) {
    const diff = [
      ...review.scopes.map((each) => `  ${each}`),
      ...beyond.map((each) => `+ ${each}`),
    ];
    throw mismatch(review.handoff, diff, `To add that on record: --amend ${beyond.join(',')}`);
  }
  return { ...settings, review: { ...review, amended }, narrowing: { ...narrowing, only } };
}

/** Readies the private copy. Returns the job, where this launch is the one to run it. */
export async function prepareReviewed(
  request: LaunchRequest,
  grant: Grant,
): Promise<JobPlan | undefined> {
  const { settings, session, resumes, mode, amend, deliver, call } = request;
  const { review } = settings;
  if (!review) return undefined;
  const untrusted = amend.filter((each) => !grant.trusted.includes(each));
  if (untrusted.length > 0) {
    const fix =
      grant.basis === 'trust' ? commandToTrust(untrusted, grant) : `--allow ${untrusted.join(',')}`;
    const message = `--amend adds only what is already trusted. To grant ${untrusted.join(', ')}:\n  ${fix}`;
    throw new CommandError('scope_not_granted', message, EXIT.blocked);
  }
  // A Seed spells its job out in the prompt.
  const job = resumes === null && !call ? review.job : undefined;
  if (deliver && (!job || MODES[mode].isService))
    throw new CommandError('usage', '--deliver goes with a new run of a job: run --from HANDOFF.');
  ensureCopy(session.path('reviewed'), review);
  return job && (await import('./job-plan.ts')).jobPlanOf(request, review, job);
}

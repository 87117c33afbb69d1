import { platformScope } from '@ouroboros-hermes/hermes-parse/internal';
import type { Message } from '../gate/messages.ts';
import { ungatedMode } from '../policy/configuration.ts';
import { type Grant, isGranted } from '../policy/grant.ts';
import { isInside, realPath } from '../policy/real-path.ts';

type Job = Pick<Message<'job'>, 'has_script' | 'workdir' | 'provider' | 'platforms'>;

/** Why a stored cron job may not run in a gateway with this grant, if so. */
export function reasonToSkip(
  job: Job,
  grant: Grant,
  workspace: readonly string[],
): string | undefined {
  if (!isGranted('hermes:cron', grant)) return 'hermes:cron is not granted';
  if (job.has_script) return 'its script would run past the gate';
  if (ungatedMode(job.provider)) return `the tools of ${job.provider} would run past the gate`;
  const isAtWork = (folder: string): boolean => isInside(realPath(job.workdir), realPath(folder));
  if (job.workdir !== '' && !workspace.some(isAtWork)) {
    return `it works in ${job.workdir}, outside the workspace`;
  }
  const closed = job.platforms.find((name) => !isGranted(platformScope(name), grant));
  return closed && `it delivers to ${closed}, which needs ${platformScope(closed)}`;
}

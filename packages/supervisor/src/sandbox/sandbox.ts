import { messageOf } from '@ouroboros-hermes/core/errors';
import type { Backend, Sandbox, SandboxRequest } from './backend.ts';
import { bubblewrap } from './bubblewrap/backend.ts';
import { landlock } from './landlock/backend.ts';

/** The best first. */
const BACKENDS = [bubblewrap, landlock];

export interface ChosenSandbox extends Sandbox {
  backend: Backend['name'];
  /** Why this system cannot run a better one. */
  passedOver: string | undefined;
}

/** This system has no sandbox to offer, as opposed to one launch's failing to open. */
export class NoSandboxError extends Error {}

/** Opens the best back end that this system can run. Otherwise it rejects, saying why not. */
export async function openSandbox(request: SandboxRequest): Promise<ChosenSandbox> {
  if (process.platform !== 'linux') throw new NoSandboxError('it needs Linux');
  const problems: string[] = [];
  for (const backend of BACKENDS) {
    try {
      return { ...(await backend.open(request)), backend: backend.name, passedOver: problems[0] };
    } catch (error) {
      // What an earlier command left in the workspace must not pass for a system that lacks it.
      const problem = await backend.probe(request).then(() => undefined, messageOf);
      if (problem === undefined) throw error;
      problems.push(problem.trim().replace(/\.$/, ''));
    }
  }
  throw new NoSandboxError(problems.join('. Nor does Landlock work: '));
}

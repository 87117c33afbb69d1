import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { LaunchRequest, Work } from '@ouroboros-hermes/supervisor/launch/request';
import { continuedWork, newWork } from '@ouroboros-hermes/supervisor/launch/work';
import { findConversation } from '@ouroboros-hermes/supervisor/session/store/find';
import { findPolicyFiles } from '@ouroboros-hermes/supervisor/system/policy-files';
import { type Bound, onlyScopes } from '@ouroboros-hermes/supervisor/terms/bounds';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import { invocationOf } from '../commands/launch.ts';
import { requireFolders } from '../options/flags.ts';
import type { RuntimeRecord } from '../runtime/record.ts';
import { runtimeRequest } from '../runtime/request.ts';
import type { Caller } from './caller.ts';
import type { HostCall } from './host-call.ts';
import { ledToHandoff } from './find-handoff.ts';
import { heldToSeed, reviewFor } from './reviewed.ts';

const BOUNDS: Record<HostCall['role'], Bound[]> = {
  worker: [],
  investigator: [{ source: "Ouroboros's investigator", only: [] }],
  model: [{ ...onlyScopes("Ouroboros's question to a model", ['hermes:launch']), toolless: true }],
};

/** What to launch for a call. Neither its arguments nor its prompt can add to what `on` fixed. */
export async function requestFor(
  call: HostCall,
  record: RuntimeRecord,
  caller: Caller,
  context: CommandContext,
): Promise<LaunchRequest> {
  const { role, goal, step } = call;
  const { host } = context;
  const prompt =
    role === 'worker' ? ledToHandoff(call.prompt, caller.folders[0], host) : call.prompt;
  const settings: Settings = {
    ...record.settings,
    cwd: host.workdir,
    profile: record.settings.profile ?? call.profile ?? null,
    model: call.model ?? null,
    // A worktree or the investigator's copy may lack the project's policy.
    policies: findPolicyFiles(caller.folders),
  };
  requireFolders(settings);
  const work = await workOf({ ...call, prompt }, settings, host.stateDir);
  const request = {
    ...runtimeRequest(record, work, invocationOf(context, 'runtime')),
    call: { run: caller.run, role, goal, step },
    bounds: BOUNDS[role],
  };
  return role === 'worker'
    ? heldToSeed(request, reviewFor(prompt, caller), host)
    : { ...request, secrets: [] };
}

async function workOf(
  { prompt, resume }: HostCall,
  settings: Settings,
  stateDir: string,
): Promise<Work> {
  if (resume === undefined) return newWork(stateDir, settings, prompt);
  const session = findConversation(stateDir, resume);
  if (!session) {
    const message = `No session holds the conversation ${resume}. It was pruned, or began before runtime on. Start the run anew.`;
    throw new CommandError('session_not_found', message);
  }
  const work = await continuedWork(session, 'turn', prompt);
  return { ...work, settings: { ...settings, review: work.settings.review } };
}

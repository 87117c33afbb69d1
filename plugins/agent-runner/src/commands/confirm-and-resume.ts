import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import type { TurnInput } from '../options/options.ts';
import type { LaunchResult, Service } from './launch.ts';
import { awaitedConfirmations } from '@ouroboros-hermes/supervisor/report/next-commands';
import { confirmsAtTerminal } from '../watch/question.ts';
import { resume } from './resume.ts';

const MOST_SHOWN = 5;

/**
 * Offers to resume a launch that lacked only a confirmation. Asking between launches keeps Hermes
 * from ever waiting, and lets the sandbox open with the files that the scope brings.
 */
export async function confirmAndResume(
  result: LaunchResult,
  input: TurnInput,
  context: CommandContext,
  service?: Service,
): Promise<CommandResult> {
  const { session, launch, outcome } = result;
  const scopes = awaitedConfirmations(launch);
  const calls = launch.denied
    .filter((denial) => denial.scopes.some((scope) => scopes.includes(scope)))
    .map(({ tool, summary }) => `Denied: ${tool} ${summary}`);
  const distinct = [...new Set(calls)];
  const question = {
    evidence: [
      ...distinct.slice(0, MOST_SHOWN),
      ...(distinct.length > MOST_SHOWN ? [`and ${distinct.length - MOST_SHOWN} more`] : []),
    ],
    action: service ? 'start' : 'carry on',
  };
  if (scopes.length === 0 || !(await confirmsAtTerminal(scopes, question, input, context)))
    return outcome;

  const confirmed = {
    ...input,
    confirm: [...input.confirm, ...scopes],
    // The session holds the task by now.
    prompt: undefined,
    promptFile: undefined,
    from: undefined,
    job: undefined,
    bundle: [],
    deliver: input.deliver && !launch.latest.model_called,
  };
  const next = await resume({ ...confirmed, id: session.id }, context, service);
  return confirmAndResume(next, confirmed, context, service);
}

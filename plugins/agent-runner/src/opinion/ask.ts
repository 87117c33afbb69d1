import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { Opinion } from '@ouroboros-hermes/core/formats/opinions';
import { sha256 } from '@ouroboros-hermes/core/hash';
import type { Skill } from '@ouroboros-hermes/hermes-parse';
import { checkQuotations, readAnswer } from '@ouroboros-hermes/hermes-parse/opinions/answer';
import { planLaunch } from '@ouroboros-hermes/supervisor/launch/plan-launch';
import type { LaunchRequest } from '@ouroboros-hermes/supervisor/launch/request';
import { startSupervisor } from '@ouroboros-hermes/supervisor/launch/start';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { launchExitCode } from '@ouroboros-hermes/supervisor/session/ending';
import { longestText } from '@ouroboros-hermes/supervisor/session/log/long-text';
import type { Launch } from '@ouroboros-hermes/supervisor/session/state';
import { onlyScopes } from '@ouroboros-hermes/supervisor/terms/bounds';
import { follow } from '../watch/follow.ts';
import type { Question } from './questions.ts';

/** What all launches of one `opinion` share. */
export type Asker = Pick<LaunchRequest, 'settings' | 'allow' | 'invocation'> & { title: string };

export interface Reply {
  launch: Launch;
  /** Or why there is none. */
  opinion: Opinion | CommandError;
}

/** A launch in which the model has no tools, and sees nothing of the user's but the prompt. */
export function opinionRequest(
  { settings, allow, invocation, title }: Asker,
  step: string,
  prompt: string,
  { host }: CommandContext,
): LaunchRequest {
  return {
    ...newWork(host.stateDir, settings, prompt),
    mode: 'turn',
    invocation,
    call: { run: sha256(invocation.run_id).slice(0, 12), role: 'opinion', goal: title, step },
    bounds: [{ ...onlyScopes('opinion', ['hermes:launch']), toolless: true }],
    isImpersonal: true,
    allow,
    confirm: [],
    amend: [],
    secrets: [],
    deliver: false,
  };
}

/** Each skill has a conversation of its own, so none can sway the opinion of another. */
export async function ask(
  asker: Asker,
  skill: Skill,
  question: Question,
  label: string,
  context: CommandContext,
): Promise<Reply> {
  const { host, audit, plugin, signal } = context;
  const request = opinionRequest(asker, skill.id, question.prompt, context);
  const { session } = request;
  const plan = await planLaunch(request, host);
  audit.trustState = plan.grant.basis === 'trust' ? 'trusted' : 'discovered';
  await startSupervisor(plan, signal);
  audit.permissionUsed('hermes:launch');
  const following = { offset: 0, seconds: Infinity, outlastsCancel: true, quiet: true, label };
  const launch = newestLaunch(session, await follow(session, context, following));

  const { launch_ended: ending, model_called: call } = launch.latest;
  if (ending && ending.status !== 'completed') {
    const exitCode = launchExitCode(ending.status, ending.reason);
    return { launch, opinion: new CommandError(ending.reason, ending.message, exitCode) };
  }
  const given = readAnswer(launch.answer ? longestText(session, launch.answer) : '');
  const verdicts = checkQuotations(given ?? [], question.pages);
  if (verdicts.length === 0) {
    const message = given
      ? "None of the model's quotations is in the skill."
      : 'The model did not answer in the form that was asked for.';
    return { launch, opinion: new CommandError('answer_unusable', message, EXIT.failed) };
  }
  return {
    launch,
    opinion: {
      id: plugin.mask(skill.id),
      name: plugin.mask(skill.name),
      content_sha256: question.contentSha256,
      model: call?.model ?? '',
      asked_at: context.now.toISOString(),
      session_id: session.id,
      verdicts,
    },
  };
}

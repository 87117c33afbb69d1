import type { Handlers } from '../../gate/messages.ts';
import { briefing } from '../../policy/briefing.ts';
import { ungatedMode } from '../../policy/configuration.ts';
import { confirmableScopes } from '../../terms/confirmation.ts';
import { isGranted } from '../../terms/grant.ts';
import { limitReached } from '../../policy/limits.ts';
import { sandboxBriefing } from '../../policy/sandbox-briefing.ts';
import { temporaryFolderIn } from '../../session/store/runtime-folder.ts';
import { secretsReport } from '../../report/outside.ts';
import type { Oversight } from '../oversight.ts';

type Types =
  | 'turn_start'
  | 'model_call'
  | 'model_result'
  | 'side_call'
  | 'model_error'
  | 'answer'
  | 'turn_end'
  | 'subagent_start'
  | 'subagent_stop'
  | 'ungated_mode'
  | 'variable_passed'
  | 'variables_missing';

/** Records the conversation as it happens, and decides whether the model may be called again. */
export function conversationHandlers(oversight: Oversight): Handlers<Types> {
  const { plan, launch, recorder } = oversight;
  const { cwd, add_dirs } = plan.settings;
  return {
    turn_start(hook) {
      oversight.confirmedCalls.clear();
      const text = recorder.keep(hook.user_message);
      recorder.record({ type: 'turn_started', ...oversight.actorOf(hook), text });
      if (plan.grant.narrowing.toolless) return { context: '' };
      const secrets = secretsReport(launch);
      const grant = oversight.grant() ?? plan.grant;
      const shell = isGranted('shell:execute', grant)
        ? sandboxBriefing(plan.settings, launch.latest.sandbox_opened)
        : [];
      const onRequest = oversight.mode.asksPerson ? confirmableScopes(grant) : [];
      const temporary = temporaryFolderIn(launch.start.runtime_folder);
      return { context: briefing(grant, [cwd, ...add_dirs], temporary, secrets, shell, onRequest) };
    },
    model_call(hook) {
      const { model, provider, base_url } = hook;
      const stop = ungatedMode(provider) ?? limitReached(launch.usage, plan);
      if (stop) oversight.stop(stop);
      if (!oversight.grant()) return { allow: false };
      const host = hostOf(base_url);
      const actor = oversight.actorOf(hook);
      return { allow: recorder.record({ type: 'model_called', ...actor, model, provider, host }) };
    },
    model_result: ({ usage, cost_usd, text, ...hook }) =>
      recorder.record({
        type: 'model_replied',
        ...oversight.actorOf(hook),
        usage,
        cost_usd,
        text: recorder.keep(text),
      }),
    side_call: ({ task, model, base_url, usage, cost_usd }) =>
      recorder.record({ type: 'side_call', task, model, host: hostOf(base_url), usage, cost_usd }),
    model_error: ({ status_code, error, ...hook }) =>
      recorder.record({
        type: 'model_failed',
        ...oversight.actorOf(hook),
        status_code,
        message: recorder.line(error.message, 500),
      }),
    answer: (hook) =>
      recorder.record({
        type: 'answered',
        ...oversight.actorOf(hook),
        text: recorder.keepWhole(hook.assistant_response),
      }),
    turn_end: (hook) =>
      recorder.record({
        type: 'turn_ended',
        ...oversight.actorOf(hook),
        // An interrupted turn can claim to be complete as well.
        completed: hook.completed && !hook.interrupted,
      }),
    subagent_start({ child_session_id: conversation, child_goal }) {
      oversight.subagents.add(conversation);
      recorder.record({ type: 'subagent_started', conversation, goal: recorder.keep(child_goal) });
    },
    subagent_stop: ({ child_session_id: conversation, child_status: status }) =>
      recorder.record({ type: 'subagent_stopped', conversation, status }),
    ungated_mode({ mode }) {
      const stop = ungatedMode(mode);
      if (stop) oversight.stop(stop);
    },
    variable_passed: (variable) => recorder.record({ type: 'variable_passed', ...variable }),
    variables_missing: (needs) => recorder.record({ type: 'variables_missing', ...needs }),
  };
}

function hostOf(url: string): string | null {
  return URL.canParse(url) ? new URL(url).host : null;
}

import { sha256 } from '@ouroboros-hermes/core/hash';
import { MASK } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import type { Handlers, Message } from '../../gate/messages.ts';
import type { Grant } from '../../terms/grant.ts';
import { isOffered, verdictOn } from '../../policy/calls/judge.ts';
import { DenialCounter } from '../../policy/limits.ts';
import { OwnFiles } from '../../policy/calls/own-files.ts';
import { approvalLine, denialLine } from '../chat/words.ts';
import { failureOf, summaryOf } from './call-words.ts';
import { judgeWithPerson, lendCredentials } from './confirmations.ts';
import { RESULT_TOOL, saveResult, withWriting, writesResult } from './result-file.ts';
import type { Oversight } from '../oversight.ts';

const STOPPING = { allow: false, message: 'Blocked: Ouroboros is stopping this run.' };

/** Puts each tool call to the policy. A call is on record before it is allowed. */
export function toolHandlers(
  oversight: Oversight,
): Handlers<'tools' | 'toolsets_unknown' | 'tool_call' | 'tool_result' | 'secrets'> {
  const { plan, mode, launch, recorder } = oversight;
  const denials = new WeakMap<object, DenialCounter>();
  const allowedCalls = new Map<string, string>();
  const ownFiles = new OwnFiles(() => oversight.baseline);

  function decide(hook: Message<'tool_call'>): object {
    const grant = oversight.grant();
    if (!grant) return STOPPING;
    const { tool_name: tool, args, backend } = hook;
    const cwd = hook.cwd ?? (backend === 'local' ? plan.settings.cwd : '~');
    const backendHost = launch.latest.gate_armed?.backend_host ?? null;
    const call = { tool, args, backend, backendHost, cwd, userHome: hook.user_home };
    const isResult = writesResult(call, plan);
    const judgeUnder = (each: Grant) =>
      recorder.masker.deep(
        verdictOn(call, isResult ? withWriting(each) : each, oversight.places, ownFiles),
      );
    const actor = oversight.actorOf(hook);
    const verdict = mode.asksPerson
      ? judgeWithPerson(hook, grant, judgeUnder, oversight)
      : judgeUnder(grant);
    if ('question' in verdict) return verdict;
    const described = {
      ...actor,
      call_id: hook.tool_call_id,
      tool,
      summary: recorder.line(summaryOf(args)),
      args: recorder.keep(JSON.stringify(recorder.masker.deep(args))),
    };
    if (verdict.allowed) {
      const { allowed: _allowed, targets, ...permit } = verdict;
      ownFiles.expect(targets);
      denialsNow().allowed();
      allowedCalls.set(hook.tool_call_id, described.summary);
      const isRecorded = recorder.record({ type: 'tool_allowed', ...described, ...permit });
      const credentials = lendCredentials(hook.tool_call_id, oversight);
      if (!isRecorded || oversight.isStopping) return STOPPING;
      const notice = hook.asked === undefined ? undefined : approvalLine(described);
      return { allow: true, credentials, notice, path: isResult && saveResult(call, oversight) };
    }
    const { allowed: _allowed, ...denial } = verdict;
    recorder.record({ type: 'tool_denied', ...described, ...denial });
    const loop = denialsNow().denied(sha256(JSON.stringify([tool, args])));
    if (loop && !mode.isService) oversight.stop(loop);
    const message = `Denied by Ouroboros: ${denial.message} A denial is final.`;
    // Where more messages can follow, a loop of denials ends only the turn.
    const endsTurn = loop !== undefined && mode.isService;
    const notice = mode.asksPerson && denialLine(described, denial.message);
    return { allow: false, message, notice, end_turn: endsTurn && actor.conversation };
  }

  /** Each message from the user starts the count anew. */
  function denialsNow(): DenialCounter {
    const turn = launch.latest.turn_started ?? launch.start;
    const counter = denials.get(turn) ?? new DenialCounter();
    denials.set(turn, counter);
    return counter;
  }

  return {
    tool_call: decide,
    secrets: () => ({ mask: MASK, secrets: recorder.masker.keptFromModel() }),

    toolsets_unknown: ({ names }) => recorder.record({ type: 'toolsets_unknown', names }),
    tools({ names }) {
      const offered = names.filter(
        (name) => isOffered(name, oversight.reach()) || (name === RESULT_TOOL && plan.resultFile),
      );
      const hidden = names.filter((name) => !offered.includes(name));
      if (hidden.length > 0) recorder.record({ type: 'tools_hidden', names: hidden });
      return { offered };
    },
    tool_result(hook) {
      const { tool_name: tool, tool_call_id: call_id, status, duration_ms } = hook;
      oversight.confirmedCalls.delete(call_id);
      const result = recorder.keep(maskedResult(hook.result), hook.result_length);
      const actor = oversight.actorOf(hook);
      const summary = allowedCalls.get(call_id);
      const failure = summary === undefined ? undefined : failureOf(status, hook.result);
      recorder.record({
        type: 'tool_finished',
        ...actor,
        call_id,
        tool,
        status,
        duration_ms,
        result,
        summary,
        failure: failure && recorder.line(failure),
      });
      if (status === 'ok' && summary === undefined) {
        const message = `Hermes ran ${tool} without the gate's consent, so the run was stopped.`;
        oversight.stop({ reason: 'gate_bypassed', message });
      }
    },
  };

  /** Most results are JSON, whose escapes would hide a secret from the patterns. */
  function maskedResult(result: string): string {
    try {
      return JSON.stringify(recorder.masker.deep(JSON.parse(result)));
    } catch {
      return result;
    }
  }
}

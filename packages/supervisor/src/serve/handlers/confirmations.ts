import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { Message } from '../../gate/messages.ts';
import { confirmableScopes, questionAbout, withConfirmed } from '../../terms/confirmation.ts';
import type { Grant } from '../../terms/grant.ts';
import type { ToolCall, Verdict } from '../../terms/verdict.ts';
import type { Oversight } from '../oversight.ts';

interface Question {
  question: ReturnType<typeof questionAbout>;
}

/**
 * Judges a call in a chat. If only a confirmation is missing, the gate is given a question for
 * the attached person, and then brings the same call again with the answer.
 */
export function judgeWithPerson(
  hook: Message<'tool_call'>,
  call: ToolCall,
  grant: Grant,
  judgeUnder: (grant: Grant) => Verdict,
  oversight: Oversight,
): Verdict | Question {
  const verdict = judgeUnder(grant);
  if (verdict.allowed || verdict.reason !== 'scope_not_granted') return verdict;
  const { scopes } = verdict;
  const confirmable = confirmableScopes(grant);
  if (!scopes.every((scope) => confirmable.includes(scope))) return verdict;
  // Nobody is asked about a call that a yes would not allow.
  const confirmed = judgeUnder(withConfirmed(grant, scopes));
  if (!confirmed.allowed) return confirmed;

  const { answer, tool_call_id: call_id } = hook;
  const { launch, recorder } = oversight;
  if (answer === undefined) {
    if (launch.latest.attendance?.attached) {
      return { question: recorder.masker.deep(questionAbout(call, scopes)) };
    }
    return { ...verdict, message: `${verdict.message} Nobody is attached to confirm it.` };
  }
  recorder.record({ type: 'confirmation', call_id, tool: call.tool, scopes, answer });
  if (answer === 'once') oversight.confirmedCalls.set(call_id, scopes);
  if (answer !== 'no') return confirmed;
  return { ...verdict, message: `${verdict.message} The user was asked, and did not agree.` };
}

/** The credentials that a call gets beyond those of the launch, since its scope was confirmed. */
export function lendCredentials(callId: string, oversight: Oversight): string[] {
  const { launch, recorder, confirmedCalls } = oversight;
  const withheld = launch.latest.hermes_identified?.environment.withheld ?? [];
  const names = [...launch.confirmed, ...(confirmedCalls.get(callId) ?? [])]
    .flatMap((scope) => SCOPES[scope].credentials ?? [])
    .filter((name) => withheld.includes(name));
  for (const name of names) {
    if (!launch.credentials.has(name)) recorder.record({ type: 'credential_used', name });
  }
  return names;
}

import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { Message } from '../../gate/messages.ts';
import { confirmableScopes, withConfirmed } from '../../terms/confirmation.ts';
import type { Grant } from '../../terms/grant.ts';
import type { Verdict } from '../../terms/verdict.ts';
import { ask } from '../chat/questions.ts';
import { questionLines } from '../chat/words.ts';
import type { Oversight } from '../oversight.ts';

interface Held {
  /** Null until the gate says that it is this call's turn. */
  question: { number: number; lines: string[] } | null;
}

const NOES = {
  key: 'The user was asked, and did not agree.',
  command: 'The user was asked, and did not agree.',
  timeout: 'The user was asked, and did not answer in time.',
  withdrawn: 'The question was withdrawn before the user answered.',
};

/**
 * Judges a call in a chat. If only a confirmation is missing, the user is asked, and the gate
 * brings the same call again once that question is closed.
 */
export function judgeWithPerson(
  hook: Message<'tool_call'>,
  grant: Grant,
  judgeUnder: (grant: Grant) => Verdict,
  oversight: Oversight,
): Verdict | Held {
  const verdict = judgeUnder(grant);
  if (verdict.allowed || verdict.reason !== 'scope_not_granted') return verdict;
  const { scopes } = verdict;
  const confirmable = confirmableScopes(grant);
  if (!scopes.every((scope) => confirmable.includes(scope))) return verdict;
  // Nobody is asked about a call that a yes would not allow.
  const confirmed = judgeUnder(withConfirmed(grant, scopes));
  if (!confirmed.allowed) return confirmed;

  if (hook.asked === undefined) {
    if (!hook.may_ask) return { question: null };
    const question = ask(hook, scopes, oversight);
    if (!question) return verdict;
    return { question: { number: question.sequence, lines: questionLines(question) } };
  }
  const closed = oversight.launch.latest.confirmation;
  // The files may have changed meanwhile, and with them what the call needs.
  if (closed?.question !== hook.asked || !scopes.every((scope) => closed.scopes.includes(scope)))
    return verdict;
  if (closed.answer === 'no')
    return { ...verdict, message: `${verdict.message} ${NOES[closed.by ?? 'key']}` };
  oversight.confirmedCalls.set(hook.tool_call_id, scopes);
  return confirmed;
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

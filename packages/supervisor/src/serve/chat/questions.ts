import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Message } from '../../gate/messages.ts';
import { openQuestion, type Question } from '../../session/approval.ts';
import type { Events } from '../../session/log/events.ts';
import { type Answer, callText } from '../../terms/confirmation.ts';
import { APPROVAL_SECONDS } from '../../terms/settings.ts';
import type { Oversight } from '../oversight.ts';
import { summaryOf } from '../handlers/call-words.ts';

// A question is opened and closed in the log. No answer comes from Hermes, or through it.

const YEAR_SECONDS = 365 * 24 * 3600;

/** Undefined if it could not be recorded. */
export function ask(
  hook: Message<'tool_call'>,
  scopes: Scope[],
  oversight: Oversight,
): Question | undefined {
  const { plan, launch, recorder } = oversight;
  const { tool_name: tool, args } = hook;
  const seconds = Math.min(plan.settings.approval_seconds ?? APPROVAL_SECONDS, YEAR_SECONDS);
  const isRecorded = recorder.record({
    type: 'approval_requested',
    conversation: oversight.actorOf(hook).conversation,
    call_id: hook.tool_call_id,
    tool,
    summary: recorder.line(summaryOf(args)),
    call: recorder.keepWhole(callText({ tool, args: recorder.masker.deep(args) })),
    scopes,
    until: new Date(Date.now() + seconds * 1000).toISOString(),
  });
  return isRecorded ? openQuestion(launch) : undefined;
}

/** False unless that very question was open. */
export function answerQuestion(
  { launch, recorder }: Oversight,
  question: number,
  answer: Answer,
  by: Events['confirmation']['by'],
): boolean {
  const open = openQuestion(launch);
  if (open?.sequence !== question) return false;
  const { call_id, tool, scopes } = open;
  return recorder.record({ type: 'confirmation', call_id, tool, scopes, answer, question, by });
}

/** Says no to a question whose time is up, or for whose call Hermes no longer waits. */
export function closeIfStale(oversight: Oversight, isInterrupted: boolean): void {
  const open = openQuestion(oversight.launch);
  if (!open) return;
  // So it does when the script that made the call has run out of time.
  const next = oversight.launch.latest.model_called;
  const hasMovedOn = next?.conversation === open.conversation && next.sequence > open.sequence;
  if (isInterrupted || hasMovedOn) answerQuestion(oversight, open.sequence, 'no', 'withdrawn');
  else if (Date.now() >= Date.parse(open.until))
    answerQuestion(oversight, open.sequence, 'no', 'timeout');
}

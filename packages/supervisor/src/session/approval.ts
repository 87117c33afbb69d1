import type { RecordOf } from './log/events.ts';
import type { Launch } from './state.ts';

export type Question = RecordOf<'approval_requested'>;

/** The call that a chat is holding for the user's answer. There is one at a time. */
export function openQuestion({ latest }: Launch): Question | undefined {
  const { approval_requested: question, confirmation, stop_requested, hermes_exited } = latest;
  const isOver = stop_requested ?? hermes_exited ?? latest.launch_ended;
  return isOver || confirmation?.question === question?.sequence ? undefined : question;
}

/** How long is left, never overstated by more than a second. */
export function timeLeft(until: string, now = Date.now()): string {
  const seconds = Math.max(Math.ceil((Date.parse(until) - now) / 1000), 0);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

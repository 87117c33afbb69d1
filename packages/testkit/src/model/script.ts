import { isHermesAtLeast } from '../hosts/pins.ts';

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
}

export type Reply =
  | { say: string }
  | { calls: ToolCall[] }
  /** The provider fails with this HTTP status. */
  | { status: number };

/** A function can look at the request, act in the middle of a run, or never answer. */
export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>);

export interface Message {
  role: string;
  content?: unknown;
}

export interface ModelRequest {
  model: string;
  authorization: string | undefined;
  messages: Message[];
  /** Names of the tools on offer. */
  tools: string[];
}

export const say = (text: string): Reply => ({ say: text });

export const call = (tool: string, args: Record<string, unknown> = {}): Reply => ({
  calls: [{ tool, args }],
});

const NAMES_SINCE_0_22: Record<string, string> = {
  cronjob: 'cronjob_manage',
  process: 'process_manage',
  todo: 'todo_list',
};

/** Calls a tool that today's Hermes keeps behind `tool_call`, as a model would. */
export const callDeferred = (tool: string, args: Record<string, unknown> = {}): Reply =>
  isHermesAtLeast('0.22')
    ? call('tool_call', { name: NAMES_SINCE_0_22[tool] ?? tool, arguments: args })
    : call(tool, args);

export const hang: Step = () => new Promise<never>(() => undefined);

export function textOf(message: Message | undefined): string {
  const content = message?.content ?? '';
  return typeof content === 'string' ? content : JSON.stringify(content);
}

/**
 * Where a conversation stands: the newest cue that the user has said, and what followed it.
 * It depends on the request alone, so retries, resumes and parallel sessions need no bookkeeping.
 */
export function findCue(
  messages: readonly Message[],
  cues: readonly string[],
): { cue: string; since: Message[] } | undefined {
  for (let index = messages.length - 1; index >= 0; index--) {
    if (messages[index]?.role !== 'user') continue;
    const text = textOf(messages[index]);
    const [cue] = cues
      .filter((candidate) => text.includes(candidate))
      .sort(
        (a, b) =>
          text.lastIndexOf(b) + b.length - (text.lastIndexOf(a) + a.length) || b.length - a.length,
      );
    if (cue !== undefined) return { cue, since: messages.slice(index + 1) };
  }
  return undefined;
}

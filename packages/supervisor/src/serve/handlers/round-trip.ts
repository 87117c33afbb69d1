import { randomUUID } from 'node:crypto';
import type { Handlers } from '../../gate/messages.ts';

type Calls = Handlers<'tool_call' | 'tool_result' | 'model_call'>;

/** Before it is armed, the gate has Hermes make trial calls. They must arrive here, and obey. */
export class RoundTrip {
  readonly #veto = randomUUID();
  readonly #unseen = new Set(['model_call', 'tool_call', 'tool_result']);
  #isOver = false;

  /** Answers the trial, and from then on hands every call to `calls`. */
  before(calls: Calls): Calls {
    const answer = (type: string, reply: object): object => {
      this.#unseen.delete(type);
      return reply;
    };
    return {
      model_call: (call) =>
        this.#isOver ? calls.model_call(call) : answer('model_call', { allow: true }),
      tool_call: (call) =>
        this.#isOver ? calls.tool_call(call) : answer('tool_call', { message: this.#veto }),
      tool_result: (call) => (this.#isOver ? calls.tool_result(call) : answer('tool_result', {})),
    };
  }

  /** Takes what Hermes made of the tool call. Returns what went wrong, if anything. */
  end(result: string): string | undefined {
    this.#isOver = true;
    if (!result.includes(this.#veto)) return "the supervisor's veto did not stop a trial call";
    const [unseen] = this.#unseen;
    return unseen && `a trial ${unseen.replace('_', ' ')} did not reach the supervisor`;
  }
}

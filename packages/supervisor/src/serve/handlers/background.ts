import type { Handlers } from '../../gate/messages.ts';
import { backgroundOf } from '../../system/processes/background.ts';
import type { Oversight } from '../oversight.ts';

const MOST_NAMED = 50;

type Progress = Handlers<'tool_result' | 'model_call'>;

/** Names what the agent still had running when the launch came to its end. */
export class Background {
  readonly #seen = new Map<number, string>();

  constructor(private readonly oversight: Oversight) {}

  /** Hermes ends some of it before it exits, and asks first. If it then goes on, that was no end. */
  before(calls: Progress): Progress & Handlers<'ending_process'> {
    const goOn = (): void => {
      if (!this.oversight.isStopping) this.#seen.clear();
    };
    return {
      ending_process: () => this.look(),
      tool_result(result) {
        goOn();
        return calls.tool_result(result);
      },
      model_call(call) {
        goOn();
        return calls.model_call(call);
      },
    };
  }

  look(): void {
    const { start, latest } = this.oversight.launch;
    if (!latest.gate_armed) return;
    const family = { mark: start.mark, hermes: latest.hermes_spawned?.process };
    for (const [pid, line] of backgroundOf(family)) this.#seen.set(pid, line);
  }

  /** Once all of it has ended. */
  record(): void {
    const { recorder } = this.oversight;
    const lines = [...new Set(this.#seen.values())].slice(0, MOST_NAMED);
    if (lines.length === 0) return;
    recorder.record({
      type: 'background_ended',
      commands: lines.map((each) => recorder.line(each)),
    });
  }
}

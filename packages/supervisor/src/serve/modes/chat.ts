import { idleLimit } from '../../session/idle.ts';
import type { Mode } from '../mode.ts';
import { conversationArguments } from '../process/arguments.ts';

/** Hermes's own interface, on a terminal of ours that a person attaches to. */
export const chatMode: Mode = {
  isService: true,
  asksPerson: true,
  arguments: conversationArguments,
  async start(oversight, command) {
    const { ChatTerminal } = await import('../process/chat-terminal.ts');
    return new ChatTerminal(oversight).start(command);
  },
  clock: (oversight) => () => {
    const idle = idleLimit(oversight.state, Date.now());
    if (idle) oversight.stop(idle);
  },
};

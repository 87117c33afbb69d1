import { openQuestion } from '../../session/approval.ts';
import { idleLimit } from '../../session/idle.ts';
import { closeIfStale } from '../chat/questions.ts';
import { chatWords, promptLines } from '../chat/words.ts';
import type { Mode } from '../mode.ts';
import { conversationArguments } from '../process/arguments.ts';

/** Hermes's own interface, on a terminal of ours that a person attaches to. */
export const chatMode: Mode = {
  isService: true,
  asksPerson: true,
  arguments: conversationArguments,
  async start(oversight, command) {
    const { ChatTerminal } = await import('../chat/terminal.ts');
    return new ChatTerminal(oversight).start(command);
  },
  handlers: (oversight) => ({
    chat_words: () => chatWords(oversight),
    question({ number, is_interrupted }) {
      closeIfStale(oversight, is_interrupted);
      const open = openQuestion(oversight.launch);
      return { prompt: open?.sequence === number ? promptLines(open) : [] };
    },
  }),
  clock: (oversight) => () => {
    closeIfStale(oversight, false);
    const idle = idleLimit(oversight.state, Date.now());
    if (idle) oversight.stop(idle);
  },
};

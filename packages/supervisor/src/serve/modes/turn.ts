import type { Mode } from '../mode.ts';
import { conversationArguments } from '../process/arguments.ts';

/** How long Hermes may go on after its turn has ended. */
const TIDYING_SECONDS = 60;

/** One task, with nobody to ask. A reviewed job is one too: see `handlers/reviewed-job.ts`. */
export const turnMode: Mode = {
  isService: false,
  arguments: (plan) => [...conversationArguments(plan), '--quiet', '--source=tool'],
  clock({ launch }, hermes) {
    let tidying = 0;
    return () => {
      if (launch.latest.turn_ended && ++tidying === TIDYING_SECONDS) hermes.end();
    };
  },
};

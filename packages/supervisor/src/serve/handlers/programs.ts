import type { Handlers } from '../../gate/messages.ts';
import type { SessionEvent } from '../../session/log/events.ts';
import type { Oversight } from '../oversight.ts';

/** Records each program that the door lets stay outside the sandbox, or refuses: once. */
export function programHandlers({ recorder }: Oversight): Handlers<'program' | 'program_refused'> {
  const recorded = new Set<string>();
  function recordOnce(event: SessionEvent): boolean {
    const key = JSON.stringify(event);
    if (!recorded.has(key) && recorder.record(event)) recorded.add(key);
    return recorded.has(key);
  }
  return {
    program: ({ owner, program }) => ({
      allow: recordOnce({
        type: 'program_ran_outside',
        owner: recorder.line(owner),
        program: recorder.line(program),
      }),
    }),
    program_refused: ({ program, asker, why }) =>
      recordOnce({ type: 'program_refused', program: recorder.line(program), asker, reason: why }),
  };
}

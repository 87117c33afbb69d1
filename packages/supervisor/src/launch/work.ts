import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { settle } from '../closing/settle.ts';
import { ownCommand } from '../report/next-commands.ts';
import { newestLaunch } from '../report/session-report.ts';
import { type ModeName, MODES } from '../serve/modes/index.ts';
import { longestText } from '../session/log/long-text.ts';
import { conversationOf, type Launch } from '../session/state.ts';
import { Session } from '../session/store/store.ts';
import type { Settings } from '../terms/settings.ts';
import { carriedSettings } from './base-settings.ts';
import type { Work } from './request.ts';

const CARRY_ON =
  'Carry on with the task from where you stopped. Retry what was denied, if the grant now allows it.';

export function newWork(stateDir: string, settings: Settings, prompt: string): Work {
  const session = Session.create(stateDir);
  return {
    session,
    settings,
    prompt,
    isTask: true,
    bundles: [],
    resumes: null,
    earlierLaunches: 0,
  };
}

/** Takes up a session that has ended, with its settings and all that the model has not heard. */
export async function continuedWork(
  session: Session,
  mode: ModeName,
  given: string | undefined,
): Promise<Work> {
  const { isService, hasManyConversations } = MODES[mode];
  const state = await settle(session);
  const last = newestLaunch(session, state);
  if (!last.latest.launch_ended) {
    const { invocation } = last.start;
    const join =
      invocation.command === 'chat'
        ? `To attach to it: ${ownCommand(invocation, 'chat', session.id)}`
        : `To watch it: ${ownCommand(invocation, 'status', session.id, '--follow')}`;
    throw new CommandError(
      'session_busy',
      `Session ${session.id} is running. ${join}`,
      EXIT.failed,
    );
  }
  const { launches } = state;
  const resumes = hasManyConversations ? null : conversationOf(launches);
  // An export is vouched for by its conversation being in the user's own Hermes home.
  if (last.latest.imported && resumes === null) {
    throw new CommandError(
      'nothing_to_resume',
      `Session ${session.id} never reached the model, so its export has no conversation. Start it again with run.`,
    );
  }
  const unheard = unheardLaunch(last);
  const prompt = promptOf(session, unheard, given);
  if (prompt === '' && resumes === null && !isService) {
    throw new CommandError(
      'usage',
      `Session ${session.id} has no task to carry on with. Give a PROMPT.`,
    );
  }
  return {
    session,
    settings: carriedSettings(last, mode),
    prompt: prompt || (isService ? '' : CARRY_ON),
    isTask: given !== undefined || isService,
    bundles: unheard?.start.bundles ?? [],
    resumes,
    earlierLaunches: launches.length,
  };
}

/** A launch that ended before it called the model left Hermes without its prompt. */
function unheardLaunch(last: Launch): Launch | undefined {
  return last.latest.model_called || last.start.prompt.text === CARRY_ON ? undefined : last;
}

function promptOf(
  session: Session,
  unheard: Launch | undefined,
  given: string | undefined,
): string {
  if (!unheard) return given ?? '';
  const { prompt } = unheard.start;
  const kept = longestText(session, prompt);
  // Scripts often give the same prompt again.
  if (kept === given) return given;
  if (kept.length >= (prompt.full_length ?? 0)) return [kept, given].filter(Boolean).join('\n\n');
  if (given !== undefined) return given;
  throw new CommandError(
    'prompt_not_kept',
    `The last prompt of session ${session.id} never reached the model, and was too long to keep whole. Give it again with --prompt-file.`,
  );
}

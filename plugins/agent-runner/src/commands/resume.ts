import { existsSync } from 'node:fs';
import { type CommandContext, CommandError, EXIT } from '@ouroboros-hermes/core';
import { isHandoffFolder, resolveUserPath } from '@ouroboros-hermes/core/internal';
import { sessionOfExport } from '@ouroboros-hermes/supervisor/launch/exported-session';
import { carriedSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import type { TurnInput } from '../options/options.ts';
import { readPrompt } from '../options/prompt.ts';
import { applyFlags } from '../options/flags.ts';
import { type Service, takeTurn, type TurnResult } from './launch.ts';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import { longestText } from '@ouroboros-hermes/supervisor/session/log/long-text';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { conversationOf, type Launch } from '@ouroboros-hermes/supervisor/session/state';
import type { Session } from '@ouroboros-hermes/supervisor/session/store/store';

const CARRY_ON =
  'Carry on with the task from where you stopped. Retry what was denied, if the grant now allows it.';

export async function resume(
  input: TurnInput & { id: string },
  context: CommandContext,
  service?: Service,
): Promise<TurnResult> {
  if (input.from !== undefined || input.job !== undefined)
    throw new CommandError(
      'usage',
      'A session keeps the handoff that it began with. --from and --job start a new one.',
    );
  const given = await readPrompt(input, context.signal);
  const session = sessionNamed(input.id, context);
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
  // A gateway finds each chat's conversation by itself.
  const resumes = service?.command === 'gateway' ? null : conversationOf(launches);
  // An export is vouched for by its conversation being in the user's own Hermes home.
  if (last.latest.imported && resumes === null) {
    throw new CommandError(
      'nothing_to_resume',
      `Session ${session.id} never reached the model, so its export has no conversation. Start it again with run.`,
    );
  }
  const unheard = unheardLaunch(last);
  const prompt = promptOf(session, unheard, given);
  if (prompt === '' && resumes === null && !service) {
    throw new CommandError(
      'usage',
      `Session ${session.id} has no task to carry on with. Give a PROMPT.`,
    );
  }
  const turn = {
    session,
    settings: applyFlags(carriedSettings(last, service?.command), input, context.host),
    prompt: prompt || (service ? '' : CARRY_ON),
    isTask: given !== undefined || service !== undefined,
    resumes,
    earlierLaunches: launches.length,
  };
  const bundle = input.bundle.length > 0 ? input.bundle : (unheard?.start.bundles ?? []);
  return takeTurn({ command: 'resume', service, ...turn }, { ...input, bundle }, context);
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

export function sessionNamed(name: string, { host, program }: CommandContext): Session {
  const folder = resolveUserPath(name, host).replace(/\/handoff\.json$/, '');
  const exported = (): Session => sessionOfExport(folder, host.stateDir);
  if (name.includes('/') || (name.includes('.') && existsSync(folder))) return exported();
  try {
    return findSession(host.stateDir, name, program);
  } catch (error) {
    if (name !== '' && isHandoffFolder(folder)) return exported();
    throw error;
  }
}

import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import type { Input } from '@ouroboros-hermes/core/command/declaration';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { requireTerminal, visit } from '../chat/visit.ts';
import { givenFlags } from '../options/flags.ts';
import { CHAT_OPTIONS } from '../options/options.ts';
import type { Service } from './launch.ts';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { outcomeOf } from '../watch/outcome.ts';
import { resume, sessionNamed } from './resume.ts';
import { run } from './run.ts';

type ChatInput = Input<typeof CHAT_OPTIONS> & { id: string | undefined };

/** What can still be chosen once Hermes has started. */
const FOR_ATTACHING = ['--detach', '--detach-after', '--fail-on'];

export async function chat(input: ChatInput, context: CommandContext): Promise<CommandResult> {
  if (!input.detach) requireTerminal(context);
  const service: Service = {
    mode: 'chat',
    // A signal to the command that shows a chat only detaches it.
    cancel: new AbortController().signal,
    stay: (session) => visit(session, input, context),
  };
  const { id } = input;
  if (id === undefined)
    return (await run({ ...input, prompt: undefined }, context, service)).outcome;

  const session = sessionNamed(id, context);
  const state = await settle(session);
  const { start, latest } = newestLaunch(session, state);
  if (latest.launch_ended || start.invocation.command !== 'chat') {
    const carried = { ...input, id: session.id, prompt: undefined };
    return (await resume(carried, context, service)).outcome;
  }
  const tooLate = givenFlags(CHAT_OPTIONS, input).filter((flag) => !FOR_ATTACHING.includes(flag));
  if (tooLate.length > 0) {
    throw new CommandError(
      'session_busy',
      `Session ${session.id} is running, so ${tooLate.join(', ')} cannot apply. Attach with no such option, or stop it first: ${ownCommand(start.invocation, 'stop', session.id)}`,
      EXIT.failed,
    );
  }
  return outcomeOf(
    session,
    input.detach ? state : await visit(session, input, context),
    input,
    context.host,
  );
}

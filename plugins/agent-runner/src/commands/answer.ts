import { connect } from 'node:net';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import {
  type AnswerReply,
  chatAddress,
  receive,
  send,
} from '@ouroboros-hermes/supervisor/gate/chat-protocol';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { openQuestion } from '@ouroboros-hermes/supervisor/session/approval';
import type { Launch } from '@ouroboros-hermes/supervisor/session/state';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import type { Answer } from '@ouroboros-hermes/supervisor/terms/confirmation';

interface AnswerInput {
  id: string;
  answer: Answer;
  question: number | undefined;
}

export async function answer(
  input: AnswerInput,
  { host, program }: CommandContext,
): Promise<CommandResult> {
  const session = findSession(host.stateDir, input.id, program, host.workdir);
  const launch = newestLaunch(session, await settle(session));
  const notWaiting = (what: string): CommandError =>
    new CommandError(
      'no_question',
      `Session ${session.id} is not waiting for ${what}. To see what it does: ${ownCommand(launch.start.invocation, 'status', session.id)}`,
      EXIT.failed,
    );
  const open = openQuestion(launch);
  if (!open) throw notWaiting('an approval');
  const { question = open.sequence } = input;
  const isClosed = notWaiting(`an answer to question ${question}`);
  if (question !== open.sequence) throw isClosed;
  const reply = await deliver(launch, question, input.answer);
  if (!reply) {
    throw new CommandError(
      'answer_refused',
      `Session ${session.id} took no answer from this process. Answer from a terminal of your own, on its machine.`,
      EXIT.blocked,
    );
  }
  if (!reply.isTaken) throw isClosed;

  const { tool, scopes, call } = open;
  const outcome = {
    once: `Allowed ${tool} once:`,
    session: `Allowed ${scopes.join(' and ')} for the rest of the chat, first for ${tool}:`,
    no: `Denied ${tool}:`,
  }[input.answer];
  return {
    document: {
      session_id: session.id,
      question,
      answer: input.answer,
      tool,
      call: call.text,
      scopes,
    },
    view: () => [view.line(outcome), view.passage(call.text.replace(/^/gm, '  │ '))],
  };
}

/** Undefined if the chat would not hear it. */
function deliver(
  { start }: Launch,
  question: number,
  given: Answer,
): Promise<AnswerReply | undefined> {
  const { socket: path, key } = chatAddress(start);
  const socket = connect(path);
  return new Promise((resolve) => {
    receive(socket, resolve);
    socket.on('close', () => resolve(undefined));
    send(socket, { type: 'answer', key, question, answer: given });
  });
}

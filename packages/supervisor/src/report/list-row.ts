import type { NextCommand } from '@ouroboros-hermes/core';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { openQuestion, type Question, timeLeft } from '../session/approval.ts';
import type { Launch, SessionState } from '../session/state.ts';
import type { Session } from '../session/store/store.ts';
import { type Need, summarise, type Summary } from '../session/store/summary.ts';
import { canWrite } from '../terms/can-write.ts';
import { changesReport } from './changes/counts.ts';
import { answerCommand, ownCommand } from './next-commands.ts';
import { lackedScopes, rerunCommand } from './rerun.ts';
import { changedFiles } from './session-report.ts';

const LONGEST_CALL = 120;
const LONGEST_MESSAGE = 200;

/** A session's summary, with what it changed and why it needs the user. */
export function listRow(session: Session, state: SessionState): Summary | undefined {
  const summary = summarise(session, state);
  const launch = state.launches.at(-1);
  if (!summary || !launch) return undefined;
  return {
    ...summary,
    files_changed: filesChanged(session, state.launches, launch),
    need: needOf(session, launch),
  };
}

function filesChanged(session: Session, launches: Launch[], newest: Launch): number | undefined {
  const isKnown = ({ latest, scopes }: Launch): boolean =>
    latest.workspace_changed !== undefined || (!!latest.launch_ended && !canWrite(scopes));
  if (!launches.every(isKnown)) return undefined;
  const changes = changesReport(session.id, launches, newest, changedFiles(launches));
  return changes.added + changes.modified + changes.deleted;
}

function needOf(session: Session, launch: Launch): Need | undefined {
  const show = {
    command: ownCommand(launch.start.invocation, 'status', session.id),
    reason: 'See it whole.',
  };
  const question = openQuestion(launch);
  if (question) return waitingNeed(session, launch, question, show);

  const ending = launch.latest.launch_ended;
  if (!ending || ending.status === 'cancelled') return undefined;
  const message =
    ending.status === 'completed' ? firstDenial(launch) : ending.message.trim().split('\n', 1)[0];
  if (message === undefined) return undefined;
  return {
    kind: ending.status === 'failed' ? 'failed' : 'denied',
    message: shorten(message, LONGEST_MESSAGE),
    scopes: lackedScopes(launch),
    next_commands: [rerunCommand(session, launch) ?? show],
  };
}

/** A row offers a yes only to a call that it shows whole. */
function waitingNeed(session: Session, launch: Launch, open: Question, show: NextCommand): Need {
  const { tool, call, scopes, until } = open;
  const shown = shorten(call.text.replace(/\s+/g, ' '), LONGEST_CALL);
  const answers = (['once', 'no'] as const).map((each) =>
    answerCommand(session, launch, open, each),
  );
  return {
    kind: 'waiting',
    message: `${tool} \`${shown}\` needs ${scopes.join(' and ')}, and is denied in ${timeLeft(until)} unless you answer.`,
    next_commands: shown === call.text ? answers : [show],
  };
}

/** What the user declined is no news to them. A denial that a scope would mend comes first. */
function firstDenial({ denied, declined, traffic, refusedHosts }: Launch): string | undefined {
  const calls = denied.filter(({ call_id }) => !declined.has(call_id));
  const call = calls.find(({ reason }) => reason === 'scope_not_granted') ?? calls[0];
  if (call) return `${call.tool} \`${shorten(call.summary, 60)}\`: ${call.message}`;
  const [request] = traffic.refused;
  if (request) return `The sandbox refused ${request.method} ${request.host}${request.path}.`;
  return refusedHosts[0] && `The sandbox kept commands from ${refusedHosts[0].host}.`;
}

import { rmSync } from 'node:fs';
import { messageOf } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { settle } from '../../closing/settle.ts';
import { ownCommand } from '../../report/next-commands.ts';
import { exclusively } from '../../schedule/exclusively.ts';
import type { ScheduleFolder } from '../../schedule/folder.ts';
import type { ScheduleEvent } from '../../schedule/formats.ts';
import { isRunning } from '../../schedule/running.ts';
import { readSchedule, type Schedule, writeProgress } from '../../schedule/store.ts';
import type { Ending } from '../../session/ending.ts';
import { Session } from '../../session/store/store.ts';
import { waitUntil } from '../../system/processes/wait.ts';
import type { Invocation } from '../../terms/plan.ts';
import { planLaunch } from '../plan-launch.ts';
import { startSupervisor } from '../start.ts';
import { standingHost, standingRequest } from './standing.ts';

// A Hermes that timed out or was killed can tell nobody. So a launch of its own, with no agent,
// sends word of every failure, under the same grant.

type Alert = Extract<ScheduleEvent, { kind: 'alert' }>;

/** Hermes's own wait before it reports the same failure again. */
const REMINDER_MILLISECONDS = 6 * 3_600_000;
const SENDING_SECONDS = 120;

/** The record of an alert that is about to be sent, if this ending calls for one. */
export function alertEvent(
  { terms, progress: { history } }: Schedule,
  session_id: string,
  { status, reason, message }: Ending,
  at: string,
): Alert | undefined {
  if (!terms.deliver || terms.recipients.length === 0) return undefined;
  if (status === 'completed' || status === 'cancelled' || reason.startsWith('delivery_'))
    return undefined;
  const failure = sha256(`${reason} ${message}`).slice(0, 12);
  const recovery = history.findLastIndex(
    (each) => each.kind === 'ran' && each.status === 'completed',
  );
  const isKnown = history
    .slice(recovery + 1)
    .some(
      (each) =>
        each.kind === 'alert' &&
        each.sent === true &&
        each.failure === failure &&
        Date.parse(at) - Date.parse(each.at) < REMINDER_MILLISECONDS,
    );
  return isKnown ? undefined : { kind: 'alert', at, session_id, failure, sent: null };
}

/** Sends it, and records how that went. */
export async function sendAlert(
  folder: ScheduleFolder,
  schedule: Schedule,
  alert: Alert,
  host: Host,
  invocation: Invocation,
): Promise<void> {
  const problem = await send(folder, schedule, alert, host, invocation).catch(messageOf);
  await exclusively(folder, () => {
    const { progress } = readSchedule(folder);
    const history = progress.history.map((each) =>
      each.kind === 'alert' && each.session_id === alert.session_id
        ? { ...each, sent: problem === undefined, problem }
        : each,
    );
    writeProgress(folder, { ...progress, history });
  });
}

/** Returns what went wrong, if anything did. */
async function send(
  folder: ScheduleFolder,
  { terms }: Schedule,
  { session_id }: Alert,
  host: Host,
  invocation: Invocation,
): Promise<string | undefined> {
  const cause = (await endingOf(new Session(folder.stateDir, session_id)))?.message ?? '';
  const failure = [
    `⚠ Cron job '${terms.name}' failed: ${shorten(cause.replace(/\s+/g, ' '), 300)}`,
    `To see the run: ${ownCommand(invocation, 'status', session_id)}`,
  ].join('\n');
  rmSync(folder.path('alert'), { recursive: true, force: true });
  const session = Session.create(folder.path('alert'));
  const request = standingRequest(terms, session, invocation);
  const deny = ['filesystem:write' as const, 'shell:execute' as const];
  const settings = {
    ...request.settings,
    limits: { ...request.settings.limits, seconds: SENDING_SECONDS },
  };
  const plan = await planLaunch(
    { ...request, settings, failure, secrets: [], bounds: [{ source: 'the alert', deny }] },
    standingHost(terms, host),
  );
  await startSupervisor(plan, new AbortController().signal);
  await waitUntil(() => !isRunning(session.stateDir, session.id), 2 * SENDING_SECONDS * 1000);
  const ending = await endingOf(session);
  return ending?.status === 'completed' ? undefined : (ending?.message ?? 'Hermes did not end.');
}

async function endingOf(session: Session): Promise<Ending | undefined> {
  return (await settle(session)).launches[0]?.latest.launch_ended;
}

import type { CommandResult } from '@ouroboros-hermes/core';
import { EXIT } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import type { WaitingInput } from '../options/options.ts';
import { newestLaunch, sessionReport } from '@ouroboros-hermes/supervisor/report/session-report';
import { sessionView } from '@ouroboros-hermes/supervisor/report/session-view';
import { launchExitCode } from '@ouroboros-hermes/supervisor/session/ending';
import type { SessionState } from '@ouroboros-hermes/supervisor/session/state';
import type { Session } from '@ouroboros-hermes/supervisor/session/store/store';

/** The host kills a command at 300 seconds. */
const HOSTED_SECONDS = 280;

/** How long a command may wait for a session. */
export function patienceOf(
  { detachAfter = Infinity }: Pick<WaitingInput, 'detachAfter'>,
  { hosted }: Pick<Host, 'hosted'>,
): number {
  return hosted ? Math.min(detachAfter, HOSTED_SECONDS) : detachAfter;
}

/** The result of a command that waited for a launch: it exits as the launch did. */
export function outcomeOf(
  session: Session,
  state: SessionState,
  { failOn }: WaitingInput,
  host: Host,
): Extract<CommandResult, { document: object }> {
  const report = sessionReport(session, state);
  const ending = newestLaunch(session, state).latest.launch_ended;
  const isFailure = ending !== undefined && ending.status !== 'completed';
  const denials = report.denied.length + report.network.refused.length;
  const isMatched = failOn === 'denied' && report.status === 'completed' && denials > 0;
  return {
    document: isFailure
      ? { ...report, error: { code: ending.reason, message: ending.message } }
      : report,
    view: () => sessionView(report, host, false),
    exitCode: isMatched
      ? EXIT.failOnMatched
      : launchExitCode(report.status, ending?.reason ?? null),
  };
}

import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { EXIT } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { Tick } from '@ouroboros-hermes/supervisor/launch/scheduled/tick';
import { markTick } from '@ouroboros-hermes/supervisor/schedule/folder';
import { NOTHING_DUE } from '../../idle-tick.ts';
import { patienceOf } from '../../watch/outcome.ts';
import { invocationOf } from '../launch.ts';
import { outcomeWords } from './view.ts';

export async function tick(context: CommandContext): Promise<CommandResult> {
  const { host, signal, audit } = context;
  const now = new Date();
  markTick(host.stateDir, now);
  const seconds = patienceOf({ detachAfter: undefined }, host);
  const leave =
    seconds === Infinity ? signal : AbortSignal.any([signal, AbortSignal.timeout(seconds * 1000)]);
  const report = await new Tick(host, invocationOf(context, 'schedule'), leave).run(now);
  signal.throwIfAborted();
  const { started, not_started, missed } = report;
  if (started.length > 0)
    for (const scope of ['hermes:cron', 'hermes:launch']) audit.permissionUsed(scope);

  const rows = [
    ...missed.map((each) => [
      each.name,
      view.tone('warning', 'missed'),
      `${count(each.count, 'run')}, from ${each.due} on`,
    ]),
    ...started.map(({ name, status, reason, denials, session_id }) => [
      name,
      outcomeWords(status, denials),
      `session ${session_id}${status === 'completed' || reason === null ? '' : ` (${reason})`}`,
    ]),
    ...not_started.map(({ name, message }) => [name, view.tone('danger', 'not started'), message]),
  ];
  return {
    document: report,
    view: () => [rows.length > 0 ? view.table(rows, { overflow: 'wrap' }) : view.line(NOTHING_DUE)],
    exitCode: started.some(({ status }) => status === 'running') ? EXIT.stillRunning : EXIT.done,
  };
}

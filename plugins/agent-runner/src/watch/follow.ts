import { closeSync, openSync, readSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandContext } from '@ouroboros-hermes/core';
import { renderView } from '@ouroboros-hermes/core/terminal/render-view';
import { isAlive } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { activityOf, progressLine } from '@ouroboros-hermes/supervisor/report/progress';
import { usageOf } from '@ouroboros-hermes/supervisor/report/session-report';
import { usageWords } from '@ouroboros-hermes/supervisor/report/words';
import { usableRecord } from '@ouroboros-hermes/supervisor/session/log/chain';
import type { LogRecord } from '@ouroboros-hermes/supervisor/session/log/events';
import { lockHolder } from '@ouroboros-hermes/supervisor/session/store/lock';
import { isHung, settle } from '@ouroboros-hermes/supervisor/closing/settle';
import {
  applyRecord,
  deriveState,
  type SessionState,
} from '@ouroboros-hermes/supervisor/session/state';
import { logSize, type Session } from '@ouroboros-hermes/supervisor/session/store/store';

/** A short run is watched closely. For a long one, a quarter of a second is soon enough. */
const pollMilliseconds = (): number => (process.uptime() < 10 ? 50 : 250);
const PLAIN_COLUMNS = 200;

interface Following {
  /** Where in the log to start. */
  offset: number;
  /** How long to stay, counted from the start of this process. */
  seconds: number;
  /** After Ctrl-C, stay to see the launch end. */
  outlastsCancel?: boolean;
  /** Show no line for each call. */
  quiet?: boolean;
  /** Stands in the status line, in place of what the agent is doing. */
  label?: string;
  /** Leave it running once a record of this type has come. */
  until?: LogRecord['type'];
}

/** Shows a session's progress until it ends or the time is up, and returns its state. */
export async function follow(
  session: Session,
  context: CommandContext,
  { offset, seconds, outlastsCancel = false, quiet = false, label, until }: Following,
): Promise<SessionState> {
  // Whoever reads the progress may leave early, as `| head` does.
  process.stderr.on('error', () => undefined);
  const supervisor = lockHolder(session.path('locks'));
  const newRecords = tail(session, offset);
  const seen = deriveState([]);
  for (;;) {
    const isOver = !supervisor || !isAlive(supervisor) || isHung(session);
    for (const record of newRecords()) {
      applyRecord(seen, record);
      if (!quiet) show(record, context);
    }
    if (isOver || process.uptime() >= seconds) break;
    if (until && seen.launches.at(-1)?.latest[until] && !context.signal.aborted) break;
    if (!outlastsCancel) context.signal.throwIfAborted();
    const usage = usageWords(usageOf(seen.launches.slice(-1)));
    const doing = activityOf(seen.launches.at(-1));
    const line = `  ${Math.floor(process.uptime())}s, ${usage}: ${doing}`;
    // After Ctrl-C the host kills us, which would leave the line in the way of the prompt.
    if (context.signal.aborted) context.progress.clear();
    else context.progress.update(label ?? line);
    await sleep(pollMilliseconds());
  }
  context.progress.clear();
  if (!quiet) context.terminal?.write('\n');
  return settle(session);
}

function show(record: LogRecord, { terminal, progress, host, plugin }: CommandContext): void {
  const line = progressLine(record);
  if (!line) return;
  const colour = terminal !== undefined && !host.env.NO_COLOR;
  const columns = terminal?.columns || PLAIN_COLUMNS;
  progress.clear();
  (terminal ?? process.stderr).write(renderView([line], { columns, colour, mask: plugin.mask }));
}

/** Each call returns the whole records that were appended since the last. */
function tail(session: Session, start: number): () => LogRecord[] {
  let offset = start;
  return () => {
    const fresh = Buffer.alloc(Math.max(logSize(session) - offset, 0));
    if (fresh.length === 0) return [];
    const descriptor = openSync(session.path('log'), 'r');
    readSync(descriptor, fresh, 0, fresh.length, offset);
    closeSync(descriptor);
    const whole = fresh.subarray(0, fresh.lastIndexOf('\n') + 1);
    offset += whole.length;
    return whole
      .toString()
      .split('\n')
      .flatMap((line) => usableRecord(line) ?? []);
  };
}

import type { NextCommand } from '@ouroboros-hermes/core';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { withTilde } from '@ouroboros-hermes/supervisor/report/words';
import type { ScheduleNotice } from '@ouroboros-hermes/supervisor/schedule/notices';
import type { Entry } from './entry.ts';

const { tone } = view;

const ORIGINAL_WORDS: Record<Entry['original']['state'], Inline> = {
  active: tone('warning', "still active, so Hermes's own gateway would run it too"),
  paused: 'paused in Hermes',
  gone: '',
  unreadable: tone('warning', "not known, since Hermes's store cannot be read"),
};

/** All that a standing confirmation covers. */
export function entryView(entry: Entry, host: Host): ViewBlock[] {
  const { repeat, until, recipients, original } = entry;
  const when = [
    `${entry.schedule} (${entry.zone})`,
    ...(repeat.times === null
      ? []
      : [`${repeat.times - repeat.completed} of ${repeat.times} left`]),
    ...(until === null ? [] : [`until ${clockWords(until)}`]),
  ];
  const unsent =
    entry.delivers || recipients.length === 0
      ? ''
      : tone('warning', ' (not sent without --deliver)');
  const facts: [string, Inline][] = [
    ['When', when.join(', ')],
    ['Next', entry.next_runs.map(runWords).join(', ')],
    ['Folder', withTilde(entry.cwd, host)],
    ['Granted', entry.scopes.join(', ')],
    ['Withheld', entry.withheld.join(', ')],
    ['Secrets', entry.secrets.join(', ')],
    ['Sends to', [recipients.join(', ') || 'nobody', unsent]],
    ['Original', ORIGINAL_WORDS[original.state]],
    ['Edited since', original.changes.join(', ')],
  ];
  return [
    view.line(tone('strong', entry.name), '  ', tone('dim', entry.schedule_id)),
    view.table(
      facts.filter(([, value]) => value !== '').map(([name, value]) => [tone('dim', name), value]),
      { indent: 2, overflow: 'wrap' },
    ),
    view.line(),
  ];
}

export function listView(entries: readonly Entry[]): ViewBlock {
  const rows = entries.map((entry) => [
    tone('dim', entry.schedule_id),
    entry.name,
    entry.next_run === null ? 'none' : runWords(entry.next_run),
    lastWords(entry),
    `${entry.schedule} (${entry.zone})`,
  ]);
  return view.table(rows, { head: ['SCHEDULE', 'JOB', 'NEXT RUN', 'LAST RUN', 'WHEN'] });
}

export function noticeView({ name, message, next_commands }: ScheduleNotice): ViewBlock[] {
  return [
    view.line(),
    view.paragraph(tone('warning', `${name}: `), message),
    ...next_commands.map(({ command }) => view.line('  ', command)),
  ];
}

export function nextView(commands: readonly NextCommand[]): ViewBlock[] {
  return commands.flatMap(({ command, reason }) => [
    view.paragraph(reason),
    view.line('  ', command),
  ]);
}

function lastWords({ state, history, last_session_id }: Entry): Inline {
  if (state === 'running') return `running ${last_session_id ?? ''}`;
  const last = history.findLast(({ kind }) => kind === 'ran' || kind === 'not_started');
  if (last?.kind !== 'ran') return last ? tone('danger', 'not started') : 'none';
  return [outcomeWords(last.status, last.denials), ` ${last.session_id}`];
}

/** A run that completed is good only if it was denied nothing. */
export function outcomeWords(status: string, denials?: number | null): Inline {
  const words = denials ? `${status}, ${count(denials, 'denial')}` : status;
  if (status === 'completed') return tone(denials ? 'warning' : 'good', words);
  return tone(status === 'running' ? 'warning' : 'danger', words);
}

function runWords(time: string): string {
  return Date.parse(time) <= Date.now() ? 'at the next tick' : clockWords(time);
}

function clockWords(time: string): string {
  return time.slice(0, 16).replace('T', ' ');
}

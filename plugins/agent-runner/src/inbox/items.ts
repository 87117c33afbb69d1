import type { NextCommand } from '@ouroboros-hermes/core';
import { count } from '@ouroboros-hermes/core/text/words';
import type { ScheduleNotice } from '@ouroboros-hermes/supervisor/schedule/notices';
import type { Row } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import type { Need } from '@ouroboros-hermes/supervisor/session/store/summary';

/** The most pressing first. */
export const KINDS = ['waiting', 'denied', 'failed', 'missed', 'drifted'] as const;

const DAY = 24 * 3_600_000;
const WEEK = 7 * DAY;

const KIND_OF_NOTICE: Record<ScheduleNotice['kind'], Item['kind']> = {
  no_tick: 'missed',
  missed: 'missed',
  not_started: 'failed',
  not_alerted: 'failed',
  unreadable: 'failed',
  drifted: 'drifted',
};

/** Something that needs the user. Null is "does not apply", or "not known". */
export interface Item {
  kind: (typeof KINDS)[number];
  session_id: string | null;
  schedule_id: string | null;
  job: string | null;
  cwd: string | null;
  at: string;
  files_changed: number | null;
  denials: number | null;
  message: string;
  next_commands: NextCommand[];
}

/** `rows` come newest first. `show` gives the command that shows a session. */
export function inboxOf(
  rows: readonly Row[],
  notices: readonly ScheduleNotice[],
  now: number,
  show: (id: string) => string,
): Item[] {
  return [...sessionItems(rows, now, show), ...noticeItems(notices)].sort(
    (a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.at.localeCompare(a.at),
  );
}

/**
 * A session stays for a week. A job has one item, which a run by hand clears; after a good firing
 * it stays for a day, so that the morning shows the night.
 */
function sessionItems(rows: readonly Row[], now: number, show: (id: string) => string): Item[] {
  const items: Item[] = [];
  const keptFor = new Map<string, number>();
  for (const row of rows) {
    const job = row.job && `${row.job.id} ${row.cwd}`;
    const kept = (job === undefined ? undefined : keptFor.get(job)) ?? WEEK;
    const need = row.need ?? unexplainedNeed(row, show);
    if (need && (need.kind === 'waiting' || now - Date.parse(row.updated_at) < kept))
      items.push(itemOf(row, need));
    if (job === undefined || row.status === 'running') continue;
    const isGoodFiring = !need && row.schedule && row.launches === 1;
    keptFor.set(job, isGoodFiring ? Math.min(kept, DAY) : -Infinity);
  }
  return items;
}

/** Of a session whose log is damaged, or whose summary an earlier release saved. */
function unexplainedNeed(row: Row, show: (id: string) => string): Need | undefined {
  const { status, reason, denials, launches, title, session_id } = row;
  const isDenied = status === 'blocked' || (status === 'completed' && !!denials);
  if (launches !== undefined || (status !== 'failed' && !isDenied)) return undefined;
  return {
    kind: isDenied ? 'denied' : 'failed',
    message: status === 'completed' ? title : `${reason}: ${title}`,
    next_commands: [{ command: show(session_id), reason: 'See it whole.' }],
  };
}

function itemOf(row: Row, { kind, message, next_commands }: Need): Item {
  return {
    kind,
    session_id: row.session_id,
    schedule_id: row.schedule?.schedule_id ?? null,
    job: row.job?.name ?? null,
    cwd: row.cwd || null,
    at: row.updated_at,
    files_changed: row.files_changed ?? null,
    denials: row.denials ?? null,
    message,
    next_commands,
  };
}

/** A timer that is off is one matter, however many schedules wait for it. */
function noticeItems(notices: readonly ScheduleNotice[]): Item[] {
  const silent = notices.filter(({ kind }) => kind === 'no_tick');
  return notices
    .filter((notice) => notice.kind !== 'no_tick' || notice === silent[0])
    .map(({ kind, schedule_id, name, cwd, at, message, next_commands }) => {
      const isOfAll = kind === 'no_tick' && silent.length > 1;
      return {
        kind: KIND_OF_NOTICE[kind],
        session_id: null,
        schedule_id: isOfAll ? null : schedule_id,
        job: isOfAll ? null : name,
        cwd: isOfAll ? null : cwd || null,
        at,
        files_changed: null,
        denials: null,
        message: isOfAll ? `${message} That holds up ${count(silent.length, 'job')}.` : message,
        next_commands,
      };
    });
}

import type { NextCommand } from '@ouroboros-hermes/core';
import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { reviewAgain } from '@ouroboros-hermes/supervisor/report/drift';
import { type Caller, ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import type { ScheduleTerms } from '@ouroboros-hermes/supervisor/schedule/formats';
import { scheduleNotices } from '@ouroboros-hermes/supervisor/schedule/notices';
import { allSchedules } from '@ouroboros-hermes/supervisor/schedule/store';
import type { Row } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import type { Need } from '@ouroboros-hermes/supervisor/session/store/summary';
import { ALL_SCOPES } from '@ouroboros-hermes/supervisor/terms/grant';
import type { Listing } from './filter.ts';

/** Adds what the schedules know. A rerun mends one firing, so a denied one also says how to mend all. */
export async function withSchedules(
  rows: readonly Row[],
  stateDir: string,
  caller: Caller,
): Promise<Listing> {
  const notices = scheduleNotices(stateDir, new Date(), caller);
  const denied = new Set(
    rows.flatMap(({ need, schedule }) => (need?.scopes?.length && schedule?.schedule_id) || []),
  );
  if (denied.size === 0) return { rows: [...rows], notices };
  const { isAsInHandoff } = await import('@ouroboros-hermes/supervisor/launch/scheduled/own-copy');
  const standing = new Map(
    allSchedules(stateDir)
      .schedules.filter(({ id, progress }) => denied.has(id) && progress.next_run !== null)
      .map(({ id, terms }) => [id, { terms, isReviewed: isAsInHandoff(terms) }]),
  );
  const amended = (row: Row): Row => {
    const { need, schedule: firing } = row;
    const schedule = firing && standing.get(firing.schedule_id);
    if (!need || !schedule) return row;
    const amendment = amendmentOf(schedule.terms, schedule.isReviewed, need, caller);
    return { ...row, need: { ...need, next_commands: [...need.next_commands, ...amendment] } };
  };
  return { rows: rows.map(amended), notices };
}

function amendmentOf(
  terms: ScheduleTerms,
  isReviewed: boolean,
  need: Need,
  caller: Caller,
): NextCommand[] {
  const { handoff, original, flags, settings, amend, confirm, allow } = terms;
  const lacked = ALL_SCOPES.filter((scope) => need.scopes?.includes(scope));
  const reviewed = [...(settings.review?.scopes ?? []), ...amend];
  const additions = Object.entries({
    '--allow': lacked.filter((scope) => allow.length > 0 && !allow.includes(scope)),
    '--amend': lacked.filter((scope) => !reviewed.includes(scope)),
    '--confirm': lacked.filter((scope) => SCOPES[scope].confirmed && !confirm.includes(scope)),
  }).flatMap(([flag, scopes]) => (scopes.length > 0 ? [flag, scopes.join(',')] : []));
  if (additions.length === 0) return [];
  const add = ['schedule', 'add', '--from', handoff, '--job', original.id, ...flags, ...additions];
  const command = ownCommand(caller, ...add);
  if (isReviewed) return [{ command, reason: 'Give that to every later firing.' }];
  return [
    {
      ...reviewAgain(original.source, handoff, caller),
      reason:
        'Its handoff has changed or gone. For later firings, import it again and review that.',
    },
    { command, reason: 'Once reviewed, schedule that with what was missing.' },
  ];
}

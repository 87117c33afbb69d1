import type { NextCommand } from '@ouroboros-hermes/core';
import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { type Caller, ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { scheduleNotices } from '@ouroboros-hermes/supervisor/schedule/notices';
import { allSchedules, type Schedule } from '@ouroboros-hermes/supervisor/schedule/store';
import type { Row } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import type { Need } from '@ouroboros-hermes/supervisor/session/store/summary';
import { ALL_SCOPES } from '@ouroboros-hermes/supervisor/terms/grant';
import type { Listing } from './filter.ts';

/** Adds what the schedules know. A rerun mends one firing, so a denied one also says how to mend all. */
export function withSchedules(rows: readonly Row[], stateDir: string, caller: Caller): Listing {
  let schedules: Map<string, Schedule> | undefined;
  const amended = (row: Row): Row => {
    const { need, schedule: firing } = row;
    if (!need?.scopes?.length || !firing) return row;
    schedules ??= new Map(allSchedules(stateDir).schedules.map((each) => [each.id, each]));
    const amendment = amendmentOf(schedules.get(firing.schedule_id), need, caller);
    return { ...row, need: { ...need, next_commands: [...need.next_commands, ...amendment] } };
  };
  return { rows: rows.map(amended), notices: scheduleNotices(stateDir, new Date(), caller) };
}

function amendmentOf(schedule: Schedule | undefined, need: Need, caller: Caller): NextCommand[] {
  if (!schedule?.progress.next_run) return [];
  const { handoff, original, flags, settings, amend, confirm, allow } = schedule.terms;
  const lacked = ALL_SCOPES.filter((scope) => need.scopes?.includes(scope));
  const reviewed = [...(settings.review?.scopes ?? []), ...amend];
  const additions = Object.entries({
    '--allow': lacked.filter((scope) => allow.length > 0 && !allow.includes(scope)),
    '--amend': lacked.filter((scope) => !reviewed.includes(scope)),
    '--confirm': lacked.filter((scope) => SCOPES[scope].confirmed && !confirm.includes(scope)),
  }).flatMap(([flag, scopes]) => (scopes.length > 0 ? [flag, scopes.join(',')] : []));
  if (additions.length === 0) return [];
  const add = ['schedule', 'add', '--from', handoff, '--job', original.id, ...flags, ...additions];
  return [{ command: ownCommand(caller, ...add), reason: 'Give that to every later firing.' }];
}

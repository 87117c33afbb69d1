import { asCommandError, CommandError } from '@ouroboros-hermes/core/errors';
import { settle } from '../../closing/settle.ts';
import { isHeld } from '../../schedule/due.ts';
import { exclusively } from '../../schedule/exclusively.ts';
import type { ScheduleFolder } from '../../schedule/folder.ts';
import type { Firing, Progress, ScheduleEvent } from '../../schedule/formats.ts';
import { isPaused } from '../../schedule/pause.ts';
import { isRunning } from '../../schedule/running.ts';
import { readSchedule, type Schedule, writeProgress } from '../../schedule/store.ts';
import { storedTime, Timetable } from '../../schedule/timing.ts';
import type { Launch } from '../../session/state.ts';
import { hasBegun, Session } from '../../session/store/store.ts';
import { denialCount } from '../../session/store/summary.ts';
import { alertEvent } from './alert.ts';

// A run is claimed, started and wound up. Each step is one atomic write under the schedule's lock,
// so that whichever tick comes after a kill takes the next step, and none is taken twice.

/** What a step left, and what it put on record. */
export interface Step extends Schedule {
  events: ScheduleEvent[];
}

/** Claims the run that is due, if one is, and moves the schedule on to the next. */
export function claim(folder: ScheduleFolder, now: Date): Promise<Step> {
  return step(folder, ({ terms, progress }) => {
    const { next_run: due, firing, last_session_id: last } = progress;
    const time = now.getTime();
    if (firing || due === null || Date.parse(due) > time) return undefined;
    if (isPaused(terms)) return hold(progress, due);
    const timetable = new Timetable(terms.timing);
    const decision = timetable.decide(Date.parse(due), time);
    // The user may have resumed the last run.
    const isBusy = last !== null && isRunning(folder.stateDir, last);
    const fires = decision.fires && !isBusy;
    const missed = fires ? decision.missed : Math.max(decision.missed, 1);
    const completed = progress.completed + Number(fires);
    const { id: session_id } = Session.create(folder.stateDir);
    const cause = isBusy ? 'still_running' : isHeld(progress) ? 'paused' : 'no_tick';
    return {
      changes: {
        completed,
        next_run: storedTime(timetable.after(time, completed)),
        firing: fires ? { session_id, due, missed, has_started: false } : null,
      },
      events:
        missed > 0
          ? [{ kind: 'missed', at: now.toISOString(), due, count: missed, cause, ran_late: fires }]
          : [],
    };
  });
}

/** Starts the claimed run, unless another tick has. `launch` returns once it is on record. */
export async function start(
  folder: ScheduleFolder,
  launch: (schedule: Schedule, firing: Firing) => Promise<void>,
): Promise<Step & { started: Firing | undefined }> {
  let started: Firing | undefined;
  const result = await step(folder, async (schedule) => {
    const { terms, progress } = schedule;
    const { firing } = progress;
    if (!firing || firing.has_started) return undefined;
    const session = new Session(folder.stateDir, firing.session_id);
    if (!hasBegun(session) && isPaused(terms)) return hold(progress, firing.due);
    try {
      if (!hasBegun(session)) {
        await launch(schedule, firing);
        started = firing;
      }
    } catch (error) {
      const { code, message } = asCommandError(error);
      // The supervisor that a killed tick left has just taken the session.
      if (code === 'session_busy') return undefined;
      if (!hasBegun(session)) {
        const at = new Date().toISOString();
        const event = { kind: 'not_started', at, due: firing.due, code, message } as const;
        // The claim counted it, and may have taken it for the last.
        const completed = Math.max(0, progress.completed - 1);
        const next_run =
          progress.next_run ?? storedTime(new Timetable(terms.timing).after(Date.now(), completed));
        return { changes: { firing: null, completed, next_run }, events: [event] };
      }
    }
    return {
      changes: { firing: { ...firing, has_started: true }, last_session_id: session.id },
      events: [],
    };
  });
  return { ...result, started };
}

/** Puts the ending of the claimed run on record, if it has ended. */
export function windUp(folder: ScheduleFolder): Promise<Step> {
  return step(folder, async (schedule) => {
    const { firing, next_run: planned } = schedule.progress;
    if (!firing) return undefined;
    const { session_id, due } = firing;
    const session = new Session(folder.stateDir, session_id);
    if (!firing.has_started && !hasBegun(session)) return undefined;
    const launch = await launchOf(session);
    const ending = launch?.latest.launch_ended;
    if (launch && !ending) return undefined;

    const at = new Date().toISOString();
    const { status, reason } = ending ?? { status: 'failed', reason: 'log_unreadable' };
    const denials = launch && denialCount(launch);
    const events: ScheduleEvent[] = [{ kind: 'ran', at, due, session_id, status, reason, denials }];
    const changes: Partial<Progress> = { firing: null, last_session_id: session_id };
    // After a crash nothing tells when it ended, and what fell due since counts as downtime.
    const end = launch?.latest.hermes_exited?.at;
    if (planned !== null && end !== undefined) {
      const timetable = new Timetable(schedule.terms.timing);
      const { next, missed } = timetable.afterEnd(Date.parse(planned), Date.parse(end));
      changes.next_run = storedTime(next);
      if (missed > 0)
        events.push({
          kind: 'missed',
          at,
          due: planned,
          count: missed,
          cause: 'still_running',
          ran_late: false,
        });
    }
    const alert = ending && alertEvent(schedule, session_id, ending, at);
    return { changes, events: alert ? [...events, alert] : events };
  });
}

/** As in Hermes, a pause leaves the run due. That is put on record once. */
function hold(progress: Progress, due: string): Change {
  if (isHeld(progress)) return undefined;
  const at = new Date().toISOString();
  const message = '`hermes pause` has stopped all jobs. It stays due until `hermes resume`.';
  return {
    changes: {},
    events: [{ kind: 'not_started', at, due, code: 'schedule_stopped', message }],
  };
}

/** The launch that the schedule started. Undefined if the session was deleted or damaged. */
async function launchOf(session: Session): Promise<Launch | undefined> {
  try {
    return hasBegun(session) ? (await settle(session)).launches[0] : undefined;
  } catch (error) {
    if (error instanceof CommandError) return undefined;
    throw error;
  }
}

type Change = { changes: Partial<Progress>; events: ScheduleEvent[] } | undefined;

function step(
  folder: ScheduleFolder,
  decide: (schedule: Schedule) => Change | Promise<Change>,
): Promise<Step> {
  return exclusively(folder, async () => {
    const schedule = readSchedule(folder);
    const change = await decide(schedule);
    if (!change) return { ...schedule, events: [] };
    const { changes, events } = change;
    const progress = writeProgress(folder, { ...schedule.progress, ...changes }, ...events);
    return { ...schedule, progress, events };
  });
}

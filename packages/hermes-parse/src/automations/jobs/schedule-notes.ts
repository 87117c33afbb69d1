import type { JsonObject } from '../../syntax/yaml/node.ts';
import { type Automation, info, type Note, warning } from '../automation.ts';
import { isObject, isSet, optionalText } from '../../syntax/json/json-values.ts';
import type { CronExpression } from '../schedule/cron-expression.ts';
import { RUNS_LISTED, upcomingRuns } from '../schedule/forecast.ts';
import { cronRunAfter } from '../schedule/runs.ts';
import type { Schedule } from '../schedule/schedule.ts';
import { describeScheduleText } from '../schedule/schedule-text.ts';
import { formatInstant, SECOND } from '../schedule/time-zone.ts';
import { parseTimestamp } from '../schedule/timestamp.ts';
import type { JobContext } from './job-context.ts';
import { storedRun } from './stored-run.ts';

/** Where a job's timing is not what its author would expect. */
export function scheduleNotes(job: Automation, schedule: Schedule, context: JobContext): Note[] {
  const { clock } = context;
  const { record, forecast } = job;
  const stored: JsonObject = isObject(record['schedule']) ? record['schedule'] : {};
  const nextRun = parseTimestamp(record['next_run_at']);
  const dueTime = nextRun ?? (schedule.kind === 'once' ? schedule.at : undefined);
  const hasOwnZone = [record, stored].some((part) => isSet(part['timezone'] ?? part['tz']));
  const recurs = forecast.willFire && (schedule.kind === 'cron' || schedule.kind === 'interval');
  const skipped = recurs ? storedRun(record, schedule, context) : undefined;
  const notes = [
    schedule.kind === 'inert' &&
      forecast.willFire === true &&
      warning(
        'invalid_schedule',
        `It fires at the stored time and never again: ${schedule.cause}.`,
      ),
    hasOwnZone &&
      warning('zone_ignored', `Hermes ignores a job's own time zone, and uses ${clock.zone.name}.`),
    isSet(record['next_run_at']) &&
      !nextRun &&
      warning(
        'invalid_next_run',
        '"next_run_at" is not an ISO 8601 time, so Hermes drops it and works it out again.',
      ),
    dueTime !== undefined &&
      dueTime.offset === undefined &&
      warning(
        'time_without_offset',
        "Its time has no UTC offset, so Hermes reads it in the machine's zone, not the configured one.",
      ),
    forecast.overdueSince !== undefined &&
      info(
        'overdue',
        `It was due at ${formatInstant(forecast.overdueSince, clock.zone)}, and runs as soon as Hermes's scheduler does. Check \`hermes cron status\`.`,
      ),
    skipped?.isSkipped === true &&
      info(
        'run_skipped',
        `Hermes skips the stored run of ${formatInstant(skipped.due, clock.zone)}, which it takes for missed or off the schedule.`,
      ),
    misleadingDisplay(job, optionalText(record['schedule_display'] ?? stored['display']), context),
    ...(schedule.kind === 'cron' ? cronNotes(job, schedule.expression, context) : []),
  ];
  return notes.filter((note) => note !== false);
}

function misleadingDisplay(
  { trigger }: Automation,
  display: string | undefined,
  { release }: JobContext,
): Note | false {
  if (!display || display === trigger.text || trigger.kind === 'once') return false;
  return (
    describeScheduleText(display, release).words !== trigger.words &&
    warning(
      'display_differs',
      `Hermes shows "${display}", but that is only a label: the schedule says ${trigger.words}.`,
    )
  );
}

function cronNotes(
  job: Automation,
  expression: CronExpression,
  { clock, release }: JobContext,
): (Note | false)[] {
  const { days, weekdays, nthWeekdays, fieldCount, seconds } = expression;
  const { zone } = clock;
  const runs = upcomingRuns(job.forecast, RUNS_LISTED);
  const [first] = runs;
  const offSchedule =
    first !== undefined &&
    first > clock.now &&
    cronRunAfter(expression, first - SECOND, zone) !== first;
  const afterChange = runs.find(
    (run, index) => zone.offsetAt(run) !== zone.offsetAt(runs[index - 1] ?? clock.now),
  );
  return [
    days !== 'any' &&
      weekdays !== 'any' &&
      nthWeekdays.length === 0 &&
      warning(
        'day_or_weekday',
        'It names both a day of the month and a weekday, and fires when either one matches.',
      ),
    fieldCount > 5 &&
      (seconds === 'any' || seconds.length > 1 ? warning : info)(
        'seconds_field',
        'Hermes reads the sixth field as seconds and the first as minutes. If the first was meant as seconds, remove it.',
      ),
    offSchedule &&
      warning(
        'next_run_differs',
        `The stored next run, ${formatInstant(first, zone)}, does not match the expression in ${zone.name}. Hermes honours it once.`,
      ),
    afterChange !== undefined &&
      !release.has.exactClockChanges &&
      info(
        'clock_change',
        `The clocks change before ${formatInstant(afterChange, zone)}. Hermes can be an hour off for that run, or make it twice.`,
      ),
  ];
}

import type { NextCommand } from '@ouroboros-hermes/core';
import { count } from '@ouroboros-hermes/core/text/words';
import { driftWords, reviewAgain } from '../report/drift.ts';
import { type Caller, ownCommand } from '../report/next-commands.ts';
import { statOf } from '../system/files.ts';
import { lastTick } from './folder.ts';
import type { ScheduleEvent } from './formats.ts';
import { type OriginalNow, originalsReader } from './original.ts';
import { allSchedules, type Schedule } from './store.ts';

/** A timer ticks every minute. */
const PATIENCE_MILLISECONDS = 5 * 60_000;
const NEWS_MILLISECONDS = 24 * 3_600_000;

const CAUSES = {
  no_tick: 'no tick came',
  still_running: 'the run before was still going',
  paused: '`hermes pause` was in force',
};

/** Something about a schedule that needs the user, and that no session shows. */
export interface ScheduleNotice {
  kind: 'no_tick' | 'not_started' | 'missed' | 'not_alerted' | 'drifted' | 'unreadable';
  schedule_id: string;
  /** Hermes's. Null where the schedule cannot be read. */
  job_id: string | null;
  /** The job's name. */
  name: string;
  /** Its workspace. Empty where the schedule cannot be read. */
  cwd: string;
  at: string;
  /** One sentence. */
  message: string;
  next_commands: NextCommand[];
}

type Finding = Pick<ScheduleNotice, 'kind' | 'at' | 'message' | 'next_commands'>;

/** What needs the user, for every schedule. It changes nothing. */
export function scheduleNotices(
  stateDir: string,
  now: Date,
  caller: Caller = { program: 'ooo-hermes', state_dir: null },
): ScheduleNotice[] {
  const { schedules, damaged } = allSchedules(stateDir);
  const originalOf = originalsReader();
  const ticked = lastTick(stateDir);
  return [
    ...schedules.flatMap((schedule) => {
      const { name, settings, original } = schedule.terms;
      const findings = [
        ...silence(schedule, ticked, now, caller),
        ...mishaps(schedule, now, caller),
        ...drift(schedule, originalOf(original), now, caller),
      ];
      return findings.map((each) => ({
        schedule_id: schedule.id,
        job_id: original.id,
        name,
        cwd: settings.cwd,
        ...each,
      }));
    }),
    ...damaged.map(({ id, problem }) => ({
      kind: 'unreadable' as const,
      schedule_id: id,
      job_id: null,
      name: id,
      cwd: '',
      at: now.toISOString(),
      message: problem,
      next_commands: [
        { command: ownCommand(caller, 'schedule', 'remove', id), reason: 'Remove it.' },
      ],
    })),
  ];
}

/** Why it seems that nothing keeps time, if so. */
export function tickProblem(ticked: Date | undefined, now: Date): string | undefined {
  if (!ticked) return 'No tick has come yet, so no schedule fires.';
  const minutes = Math.floor((now.getTime() - ticked.getTime()) / 60_000);
  if (minutes * 60_000 < PATIENCE_MILLISECONDS) return undefined;
  const span = minutes < 120 ? count(minutes, 'minute') : count(Math.floor(minutes / 60), 'hour');
  return `No tick has come for ${span}, so no schedule fires.`;
}

function silence(
  { terms, progress }: Schedule,
  ticked: Date | undefined,
  now: Date,
  caller: Caller,
): Finding[] {
  const message = progress.next_run && tickProblem(ticked, now);
  const since = ticked ?? new Date(terms.added_at);
  if (!message || now.getTime() - since.getTime() < PATIENCE_MILLISECONDS) return [];
  const enable = { command: ownCommand(caller, 'schedule', 'enable'), reason: 'Set the timer.' };
  return [{ kind: 'no_tick', at: since.toISOString(), message, next_commands: [enable] }];
}

/** Each stays for a day, or until the job has run again if that takes longer. */
function mishaps({ terms, progress: { history } }: Schedule, now: Date, caller: Caller): Finding[] {
  const lastDue = history.findLast((event) => event.kind === 'ran')?.due ?? '';
  const isNews = ({ at }: ScheduleEvent): boolean =>
    at >= terms.added_at && (at > lastDue || now.getTime() - Date.parse(at) < NEWS_MILLISECONDS);
  const news = history.filter(isNews);
  const next_commands = [
    { command: ownCommand(caller, 'schedule', 'list'), reason: 'See its next run.' },
  ];
  const findings: Finding[] = [];

  const attempt = news.findLast(({ kind }) => kind === 'ran' || kind === 'not_started');
  if (attempt?.kind === 'not_started') {
    // Our errors give each command that mends them an indented line.
    const [first = '', ...lines] = attempt.message.split('\n');
    const fixes = lines
      .filter((line) => line.startsWith('  ooo'))
      .map((line) => ({ command: line.trim(), reason: 'Mend that.' }));
    const message = `It could not start. ${fixes.length > 0 ? first : attempt.message.replace(/\s+/g, ' ')}`;
    findings.push({ kind: 'not_started', at: attempt.at, message, next_commands: fixes });
  }
  const misses = news.filter((event) => event.kind === 'missed');
  const miss = misses.at(-1);
  if (miss) {
    const runs = count(
      misses.reduce((sum, each) => sum + each.count, 0),
      'run',
    );
    const message = `It missed ${runs}, since ${CAUSES[miss.cause]}${miss.ran_late ? ', and ran once, late' : ''}.`;
    findings.push({ kind: 'missed', at: miss.at, message, next_commands });
  }
  const alert = news.findLast((event) => event.kind === 'alert');
  const isOverdue =
    alert?.sent === null && now.getTime() - Date.parse(alert.at) > PATIENCE_MILLISECONDS;
  if (alert && (alert.sent === false || isOverdue)) {
    const message = `Word of its failure may not have reached its recipients: ${alert.problem?.split('\n', 1)[0] ?? 'the tick was cut off.'}`;
    const show = {
      command: ownCommand(caller, 'status', alert.session_id),
      reason: 'See the failure.',
    };
    findings.push({ kind: 'not_alerted', at: alert.at, message, next_commands: [show] });
  }
  return findings;
}

function drift(
  { terms, progress }: Schedule,
  { state, changes }: OriginalNow,
  now: Date,
  caller: Caller,
): Finding[] {
  const isUnreadable = state === 'unreadable';
  if ((changes.length === 0 && !isUnreadable) || !progress.next_run) return [];
  const { source, store, id } = terms.original;
  const add = ['schedule', 'add', '--from', terms.handoff, '--job', id, ...terms.flags];
  const again = {
    command: ownCommand(caller, ...add),
    reason: 'Once reviewed, schedule that in its place.',
  };
  return [
    {
      kind: 'drifted',
      at: (statOf(store)?.mtime ?? now).toISOString(),
      message: isUnreadable
        ? `${store} cannot be read, so an edit of the original would go unseen.`
        : driftWords(changes),
      next_commands: [reviewAgain(source, terms.handoff, caller), again],
    },
  ];
}

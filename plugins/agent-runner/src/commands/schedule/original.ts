import { spawnSync } from 'node:child_process';
import type { NextCommand } from '@ouroboros-hermes/core';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { count } from '@ouroboros-hermes/core/text/words';
import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { startingEnvironment } from '@ouroboros-hermes/supervisor/policy/environment';
import type { ScheduleTerms } from '@ouroboros-hermes/supervisor/schedule/formats';
import { homeOfStore, originalsReader } from '@ouroboros-hermes/supervisor/schedule/original';
import type { Schedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { Timetable } from '@ouroboros-hermes/supervisor/schedule/timing';

// Only Hermes writes to its store, so the original is paused and resumed by Hermes's own command.

type Action = 'pause' | 'resume';

/** Undefined for a store that lies in no home, which no Hermes runs. */
function callOf(action: Action, { original, settings }: ScheduleTerms) {
  const home = homeOfStore(original.store);
  if (home === undefined) return undefined;
  const { root, profile } = splitHome(home);
  const id = original.id.startsWith('-') ? ['--', original.id] : [original.id];
  return {
    root,
    hermes: settings.hermes ?? 'hermes',
    args: ['-p', profile, 'cron', action, ...id],
  };
}

function originalCommand(action: Action, terms: ScheduleTerms): string | undefined {
  const call = callOf(action, terms);
  return call && `HERMES_HOME=${shellCommand(call.root, call.hermes, ...call.args)}`;
}

/** Returns why it is still active, if it is. */
export function pauseOriginal(terms: ScheduleTerms, host: Host): string | undefined {
  const call = callOf('pause', terms);
  if (!call) return undefined;
  const { stdout, stderr, error } = spawnSync(call.hermes, call.args, {
    cwd: call.root,
    env: { ...startingEnvironment(host.env), HERMES_HOME: call.root },
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    timeout: 120_000,
  });
  // Hermes exits 0 where it finds no such job, so the store is the judge.
  if (originalsReader()(terms.original).state !== 'active') return undefined;
  return (
    error?.message ?? (`${stdout}\n${stderr}`.trim().split('\n').at(-1) || 'Hermes gave no reason.')
  );
}

/** Hermes knows nothing of the runs that were made here, and would make them again. */
export function resumeOffer({ terms, progress: { next_run, completed } }: Schedule): NextCommand[] {
  const { state, record } = originalsReader()(terms.original);
  const command = state === 'paused' && originalCommand('resume', terms);
  // The end date is ours alone.
  const timetable = new Timetable({ ...terms.timing, until: null });
  const hasRunsLeft = next_run !== null || timetable.after(Date.now(), completed) !== undefined;
  if (!command || !hasRunsLeft) return [];
  const { times } = terms.timing;
  const stored = record?.['next_run_at'];
  const sentences = [
    'The original is paused.',
    typeof stored === 'string' &&
      Date.parse(stored) <= Date.now() &&
      'Hermes takes it for overdue, and may run it at once.',
    times !== null &&
      completed > 0 &&
      `It has ${count(times - completed, 'run')} left, but Hermes has not counted those made here.`,
    'To give the job back to Hermes, with no gate:',
  ];
  return [{ command, reason: sentences.filter(Boolean).join(' ') }];
}

/** For each original that is still active. */
export function pauseCommands(schedules: readonly Schedule[]): NextCommand[] {
  const originalOf = originalsReader();
  return schedules.flatMap(({ terms }) => {
    const command =
      originalOf(terms.original).state === 'active' && originalCommand('pause', terms);
    return command
      ? {
          command,
          reason: `${terms.name} is still active in Hermes, and may run twice. To pause it there:`,
        }
      : [];
  });
}

import type { CommandContext, NextCommand } from '@ouroboros-hermes/core';
import { count } from '@ouroboros-hermes/core/text/words';
import type { Check } from '@ouroboros-hermes/supervisor/report/diagnosis';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { lastTick } from '@ouroboros-hermes/supervisor/schedule/folder';
import { scheduleNotices, tickProblem } from '@ouroboros-hermes/supervisor/schedule/notices';
import { allSchedules } from '@ouroboros-hermes/supervisor/schedule/store';
import { keeperOf } from '../../service/keepers.ts';
import { taskName } from '../../service/task.ts';
import { invocationOf } from '../launch.ts';

export interface TimerReport {
  kept_by: 'systemd' | 'cron' | null;
  last_tick: string | null;
  /** Why it seems that nothing keeps time. */
  problem: string | null;
}

export function timerReport({ host }: CommandContext): TimerReport {
  const ticked = lastTick(host.stateDir);
  return {
    kept_by: keeperOf(taskName('tick', host), host),
    last_tick: ticked?.toISOString() ?? null,
    problem: tickProblem(ticked, new Date()) ?? null,
  };
}

export function timerCommands(
  { kept_by, problem }: TimerReport,
  context: CommandContext,
): NextCommand[] {
  if (problem === null) return [];
  const advice = kept_by
    ? `${kept_by} should call one each minute. See that it is running; if Node or the runner has moved, set the timer again:`
    : 'To set the timer:';
  const command = ownCommand(invocationOf(context, 'schedule'), 'schedule', 'enable');
  return [{ command, reason: `${problem} ${advice}` }];
}

/** For `doctor`. None where nothing is scheduled. */
export function scheduleChecks(context: CommandContext): Check[] {
  const { stateDir } = context.host;
  const waiting = allSchedules(stateDir).schedules.filter(
    ({ progress }) => progress.next_run !== null,
  );
  const timer = waiting.length > 0 ? timerReport(context) : undefined;
  const problems = [
    ...(timer ? timerCommands(timer, context) : []).map(
      ({ command, reason }) => `${reason} ${command}`,
    ),
    ...scheduleNotices(stateDir, new Date())
      .filter(({ kind }) => kind !== 'no_tick')
      .map(({ name, message }) => `${name}: ${message}`),
  ];
  const name = 'schedule';
  if (!timer || problems.length > 0)
    return problems.map((message) => ({ name, status: 'warning', message }));
  return [
    {
      name,
      status: 'ok',
      message: `${count(waiting.length, 'job')}; the last tick came at ${timer.last_tick}.`,
    },
  ];
}

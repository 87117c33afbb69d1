import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { removeSchedule } from '@ouroboros-hermes/supervisor/launch/scheduled/add';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { ScheduleFolder } from '@ouroboros-hermes/supervisor/schedule/folder';
import { isRunning } from '@ouroboros-hermes/supervisor/schedule/running';
import { allSchedules, type Schedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { invocationOf } from '../launch.ts';
import { resumeOffer } from './original.ts';
import { nextView } from './view.ts';

export async function remove(
  wanted: string | undefined,
  context: CommandContext,
): Promise<CommandResult> {
  const { stateDir } = context.host;
  if (!wanted) throw new CommandError('usage', 'Missing ID. `schedule list` shows them.');
  const { id, terms, progress } = find(wanted, stateDir);
  await removeSchedule(new ScheduleFolder(stateDir, id));

  const session = progress?.firing?.session_id;
  const stop =
    session &&
    isRunning(stateDir, session) &&
    ownCommand(invocationOf(context, 'schedule'), 'stop', session);
  const next_commands = [
    ...(stop ? [{ command: stop, reason: 'A run that has begun goes on. To end it:' }] : []),
    ...(terms && progress ? resumeOffer({ id, terms, progress }) : []),
  ];
  return {
    document: { schedule_id: id, name: terms?.name ?? null, next_commands },
    view: () => [
      view.line(`Removed the schedule ${terms?.name ?? id}. Its sessions stay.`),
      ...nextView(next_commands),
    ],
  };
}

/** A damaged schedule has only its id. */
function find(wanted: string, stateDir: string): Pick<Schedule, 'id'> & Partial<Schedule> {
  const { schedules, damaged } = allSchedules(stateDir);
  const all: ReturnType<typeof find>[] = [...schedules, ...damaged];
  const named = all.filter(({ id, terms }) =>
    [id, terms?.original.id, terms?.name].some(
      (name) => name?.toLowerCase() === wanted.toLowerCase(),
    ),
  );
  const matches = named.length > 0 ? named : all.filter(({ id }) => id.startsWith(wanted));
  if (matches[0] && !matches[1]) return matches[0];
  const choices = (matches[0] ? matches : all).map(
    ({ id, terms }) => `\n  ${id}  ${terms?.name ?? ''}`,
  );
  const problem = matches[0]
    ? `More than one schedule goes by "${wanted}".`
    : `There is no schedule "${wanted}".`;
  throw new CommandError(
    'schedule_not_found',
    `${problem}${choices.length > 0 ? ' Choose one:' : ''}${choices.join('')}`,
  );
}

import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { scheduleNotices } from '@ouroboros-hermes/supervisor/schedule/notices';
import { originalsReader } from '@ouroboros-hermes/supervisor/schedule/original';
import { allSchedules } from '@ouroboros-hermes/supervisor/schedule/store';
import { invocationOf } from '../launch.ts';
import { timerCommands, timerReport } from './checks.ts';
import { entryOf } from './entry.ts';
import { pauseCommands } from './original.ts';
import { listView, nextView, noticeView } from './view.ts';

export async function list(context: CommandContext): Promise<CommandResult> {
  const { stateDir } = context.host;
  const originalOf = originalsReader();
  const all = allSchedules(stateDir).schedules.sort((a, b) =>
    (a.progress.next_run ?? 'none') < (b.progress.next_run ?? 'none') ? -1 : 1,
  );
  const schedules = await Promise.all(
    all.map((each) => entryOf(each, originalOf(each.terms.original), context)),
  );
  const waiting = all.filter(({ progress }) => progress.next_run !== null);
  const notices = scheduleNotices(stateDir, new Date(), invocationOf(context, 'schedule'));
  const timer = timerReport(context);
  const next_commands = [
    ...pauseCommands(waiting),
    ...(waiting.length > 0 ? timerCommands(timer, context) : []),
  ];
  return {
    document: { schedules, timer, notices, next_commands },
    view: () => [
      schedules.length > 0
        ? listView(schedules)
        : view.line(
            `Nothing is scheduled. To add a job: ${context.program} schedule add --from HANDOFF`,
          ),
      ...notices.filter(({ kind }) => kind !== 'no_tick').flatMap(noticeView),
      ...(next_commands.length > 0 ? [view.line(), ...nextView(next_commands)] : []),
    ],
  };
}

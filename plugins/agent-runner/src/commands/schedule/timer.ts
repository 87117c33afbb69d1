import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { adviceView, installTask, removeTask } from '../../service/keepers.ts';
import { ownCall, taskName } from '../../service/task.ts';

export function enable({ host, audit }: CommandContext): CommandResult {
  const installed = installTask(
    {
      name: taskName('tick', host),
      description: "Run Hermes's scheduled jobs that are due",
      when: 'every_minute',
      ...ownCall(host, ['schedule', 'tick']),
    },
    host,
  );
  audit.answer({ files_written: [installed.place] });
  return {
    document: { enabled: true, ...installed },
    view: () => [
      view.paragraph(
        `${installed.kept_by} now calls schedule tick every minute, from ${installed.place}.`,
      ),
      ...adviceView(installed),
    ],
  };
}

export function disable({ host }: CommandContext): CommandResult {
  const removed = removeTask(taskName('tick', host), host);
  const words =
    removed.length > 0
      ? `${removed.join(' and ')} no longer calls schedule tick. The schedules stay, and runs that have begun go on.`
      : 'No timer of ours was set.';
  return { document: { enabled: false, removed }, view: () => [view.paragraph(words)] };
}

import type { CommandContext, NextCommand } from '@ouroboros-hermes/core';
import { resumeCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { Session } from '@ouroboros-hermes/supervisor/session/store/store';

/** A supervisor rereads trust every second, and stops Hermes once that is gone. */
export async function runningSessions({ host }: CommandContext): Promise<NextCommand[]> {
  const commands: NextCommand[] = [];
  for (const { session_id: id, status } of await allSummaries(host.stateDir)) {
    if (status !== 'running') continue;
    const launch = (await settle(new Session(host.stateDir, id))).launches.at(-1);
    if (!launch) continue;
    // Its `--allow` may name more than is trusted by then.
    const grant = { ...launch.start.grant, basis: 'trust' as const };
    commands.push({
      command: resumeCommand(id, { ...launch, start: { ...launch.start, grant } }),
      reason: `Session ${id} was running, and stops for want of trust. With trust again, to carry on:`,
    });
  }
  return commands;
}

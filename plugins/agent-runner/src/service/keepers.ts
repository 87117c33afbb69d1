import { findProgram } from '@ouroboros-hermes/core/host/find-program';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { cronKeeper } from './crontab.ts';
import { hasUserManager, systemdKeeper } from './systemd.ts';
import { type Keeper, serviceError, type Task } from './task.ts';

export interface Installed {
  kept_by: Keeper['name'];
  place: string;
  advice: string[];
}

/** Leaves one entry for the task: with systemd where a user manager runs, else with cron. */
export function installTask(task: Task, host: Host): Installed {
  const [systemd, cron] = [systemdKeeper(host), cronKeeper(host)];
  const [keeper, other] = hasUserManager(host) ? [systemd, cron] : [cron, systemd];
  if (keeper === cron && !findProgram('crontab', host)) {
    const when = task.when === 'at_boot' ? 'at boot' : 'every minute';
    throw serviceError(
      `There is no systemd user manager and no crontab here. Install cron, or have something run this ${when}:\n  ${shellCommand(...task.words)}`,
    );
  }
  const installed = keeper.install(task);
  if (holds(other, task.name)) other.remove(task.name);
  return { kept_by: keeper.name, ...installed };
}

/** Returns those who had it. */
export function removeTask(name: string, host: Host): Keeper['name'][] {
  const [systemd, cron] = [systemdKeeper(host), cronKeeper(host)];
  const hadUnit = systemd.remove(name);
  const hadLine = (!hadUnit || holds(cron, name)) && cron.remove(name);
  return [...(hadUnit ? [systemd.name] : []), ...(hadLine ? [cron.name] : [])];
}

export function keeperOf(name: string, host: Host): Keeper['name'] | null {
  return [systemdKeeper(host), cronKeeper(host)].find((each) => holds(each, name))?.name ?? null;
}

export function adviceView({ advice }: Installed): ViewBlock[] {
  return advice.map((text) => view.passage(text));
}

/** A user who may not use cron has nothing there. */
function holds(keeper: Keeper, name: string): boolean {
  try {
    return keeper.has(name);
  } catch {
    return false;
  }
}

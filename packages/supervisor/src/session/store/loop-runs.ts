import type { Status } from '../../terms/stop.ts';
import type { Summary } from './summary.ts';

// Ouroboros starts Hermes once for each step of a run, so one run is several sessions.

/** The sessions of the same run, the oldest first. */
export function sessionsOfRun(run: string, summaries: readonly Summary[]): Summary[] {
  return summaries
    .filter(({ call }) => call?.run === run)
    .sort((a, b) => (a.launched_at < b.launched_at ? -1 : 1));
}

/** The session that stands for a run: one that needs the user, or else the last worker. */
export function leadOf(members: readonly Summary[]): Summary | undefined {
  const meant = withoutVerdicts(members, 'cancelled');
  return (
    meant.findLast(({ status }) => status === 'running') ??
    meant.findLast(({ status }) => status !== 'completed') ??
    meant.findLast(isWorker) ??
    meant.at(-1)
  );
}

/**
 * After its workers, `ooo auto` asks a model for a verdict, and cancels that call as it returns.
 * So one that is still running, or was cancelled, says nothing of how the run went.
 */
export function withoutVerdicts(members: readonly Summary[], status: Status): readonly Summary[] {
  if (!members.some(isWorker)) return members;
  return members.filter((each) => each.call?.role !== 'model' || each.status !== status);
}

function isWorker({ call }: Summary): boolean {
  return call?.role === 'worker';
}

export function goalOfRun(members: readonly Summary[]): string {
  return members.findLast(({ call }) => call?.goal)?.call?.goal ?? 'A run of Ouroboros';
}

export interface Row extends Summary {
  /** Of all sessions of an Ouroboros run, if the row stands for one. */
  session_ids?: string[];
}

/** A list with one row for each run, in the place of its newest session. */
export function withRunsJoined(summaries: readonly Summary[]): Row[] {
  const groups = new Map<string, Summary[]>();
  for (const summary of summaries) {
    const key = summary.call?.run ?? summary.session_id;
    groups.set(key, [summary, ...(groups.get(key) ?? [])]);
  }
  return [...groups.values()].flatMap((members) => {
    const lead = leadOf(members);
    if (!lead?.call) return lead ?? [];
    return {
      ...lead,
      title: goalOfRun(members),
      denials: members.reduce((sum, { denials = 0 }) => sum + denials, 0),
      files_changed: members.every(({ files_changed }) => files_changed !== undefined)
        ? members.reduce((sum, { files_changed = 0 }) => sum + files_changed, 0)
        : undefined,
      need: lead.need ?? members.findLast(({ need }) => need)?.need,
      session_ids: members.map(({ session_id }) => session_id),
    };
  });
}

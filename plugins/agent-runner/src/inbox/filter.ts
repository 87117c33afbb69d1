import type { ScheduleNotice } from '@ouroboros-hermes/supervisor/schedule/notices';
import type { Row } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import { realPath } from '@ouroboros-hermes/supervisor/system/real-path';

export interface Listing {
  rows: Row[];
  notices: ScheduleNotice[];
}

/** What works in this very folder, as `here` means it. */
export function inFolder({ rows, notices }: Listing, folder: string): Listing {
  const here = realPath(folder);
  const folders = [...new Set([...rows, ...notices].map(({ cwd }) => cwd))];
  const same = new Set(folders.filter((cwd) => cwd !== '' && realPath(cwd) === here));
  const isHere = ({ cwd }: { cwd: string }): boolean => same.has(cwd);
  return { rows: rows.filter(isHere), notices: notices.filter(isHere) };
}

/** A job goes by its name in any letter case, by Hermes's id, or by its schedule's. */
export function ofJob({ rows, notices }: Listing, given: string): Listing {
  const wanted = given.trim().toLowerCase();
  const isNamed = (...names: (string | null | undefined)[]): boolean =>
    names.some((name) => name?.trim().toLowerCase() === wanted);
  const own = rows.filter(({ job, schedule }) =>
    isNamed(job?.name, job?.id, schedule?.schedule_id),
  );
  const schedules = new Set(own.map(({ schedule }) => schedule?.schedule_id));
  return {
    rows: own,
    notices: notices.filter(
      ({ name, job_id, schedule_id }) =>
        isNamed(name, job_id, schedule_id) || schedules.has(schedule_id),
    ),
  };
}

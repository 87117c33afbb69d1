import { existsSync, readFileSync } from 'node:fs';
import { CommandError, messageOf } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import * as z from 'zod';
import { RUNNER } from '../author.ts';
import { realPath } from '../system/real-path.ts';
import { ScheduleFolder, scheduleFolders } from './folder.ts';
import {
  type Progress,
  progressSchema,
  SCHEDULE_VERSION,
  type ScheduleEvent,
  type ScheduleTerms,
  termsSchema,
} from './formats.ts';

const EVENTS_KEPT = 20;

export interface Schedule {
  id: string;
  terms: ScheduleTerms;
  progress: Progress;
}

/** A job has one place, so that adding it again replaces its schedule and never doubles it. */
export function folderOfJob(stateDir: string, store: string, jobId: string): ScheduleFolder {
  return new ScheduleFolder(stateDir, sha256(`${realPath(store)}\n${jobId}`).slice(0, 12));
}

/** Its progress is written last, so a schedule that was only half added is none. */
export function isAdded(folder: ScheduleFolder): boolean {
  return existsSync(folder.path('progress'));
}

export function readSchedule(folder: ScheduleFolder): Schedule {
  const read = <Value>(entry: 'terms' | 'progress', schema: z.ZodType<Value>): Value => {
    const file = folder.path(entry);
    try {
      const document: unknown = JSON.parse(readFileSync(file, 'utf8'));
      assertReadableVersion(document, file, SCHEDULE_VERSION);
      return schema.parse(document);
    } catch (error) {
      if (error instanceof CommandError) throw error;
      const cause = error instanceof z.ZodError ? 'it is not as it was written' : messageOf(error);
      const message = `Cannot read ${file}: ${cause}. Restore it, or remove schedule ${folder.id} and add its job again.`;
      throw new CommandError('schedule_unreadable', message);
    }
  };
  return {
    id: folder.id,
    terms: read('terms', termsSchema),
    progress: read('progress', progressSchema),
  };
}

/** One damaged schedule must not hide the others. */
export function allSchedules(stateDir: string): {
  schedules: Schedule[];
  damaged: { id: string; problem: string }[];
} {
  const schedules: Schedule[] = [];
  const damaged = [];
  for (const folder of scheduleFolders(stateDir).filter(isAdded)) {
    try {
      schedules.push(readSchedule(folder));
    } catch (error) {
      damaged.push({ id: folder.id, problem: messageOf(error) });
    }
  }
  return { schedules, damaged };
}

export function writeTerms(folder: ScheduleFolder, terms: ScheduleTerms): void {
  write(folder.path('terms'), terms);
}

/** Only the holder of the schedule's lock may. Good runs never push a miss off the record. */
export function writeProgress(
  folder: ScheduleFolder,
  progress: Progress,
  ...events: ScheduleEvent[]
): Progress {
  const history = [...progress.history, ...events].filter(
    (event, index, all) =>
      all.slice(index).filter(({ kind }) => kind === event.kind).length <= EVENTS_KEPT,
  );
  write(folder.path('progress'), { ...progress, history });
  return { ...progress, history };
}

function write(file: string, fields: object): void {
  const document = { schema_version: SCHEDULE_VERSION, generator: RUNNER.name, ...fields };
  writeFileAtomic(file, `${JSON.stringify(document)}\n`, { mode: 0o600 });
}

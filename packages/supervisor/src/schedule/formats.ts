import * as z from 'zod';
import { scope, settings } from '../session/log/launch-schema.ts';

export const SCHEDULE_VERSION = '1.0';

const text = z.string();
const time = z.iso.datetime();

const timing = z.object({
  /** As Hermes stored it. */
  schedule: z.json(),
  words: text,
  zone: text,
  /** The release whose rules hold. */
  hermes_version: text,
  times: z.number().nullable(),
  /** Hermes's `cron.catch_up_missed`. */
  catches_up: z.boolean(),
  until: time.nullable(),
});

/** What `schedule add` fixed: the standing confirmation for one job. */
export const termsSchema = z.object({
  name: text,
  added_at: time,
  /** The handoff that it was taken from. Firings run the schedule's own copy. */
  handoff: text,
  /** The flags that it was added with, to add it again. */
  flags: z.array(text),
  original: z.object({
    source: text,
    store: text,
    id: text,
    fields: z.record(text, text),
    files: z.array(z.object({ path: text, sha256: text })),
  }),
  timing,
  recipients: z.array(text),
  settings,
  prompt: text,
  bundles: z.array(text),
  allow: z.array(scope),
  confirm: z.array(scope),
  amend: z.array(scope),
  /** Each `NAME` or `NAME@HOST`. */
  secrets: z.array(text),
  preset: text.optional(),
  deliver: z.boolean(),
  /** What a timer's bare environment lacks. None is a secret. */
  environment: z.record(text, text),
  lockfile: text,
  trust_root: text,
});

const firing = z.object({
  /** Chosen before the launch. A session starts only once, so no retry can fire it twice. */
  session_id: text,
  due: time,
  missed: z.number(),
  has_started: z.boolean(),
});

const event = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('missed'),
    at: time,
    /** The first of them. */
    due: time,
    count: z.number(),
    cause: z.enum(['no_tick', 'still_running', 'paused']),
    /** Whether one late run stands for them. */
    ran_late: z.boolean(),
  }),
  z.object({ kind: z.literal('not_started'), at: time, due: time, code: text, message: text }),
  z.object({
    kind: z.literal('ran'),
    at: time,
    due: time,
    session_id: text,
    status: text,
    reason: text.nullable(),
    denials: z.number().optional(),
  }),
  z.object({
    kind: z.literal('alert'),
    at: time,
    session_id: text,
    /** A hash of the failure, by which it is known again. */
    failure: text,
    /** Null until the sending has ended. */
    sent: z.boolean().nullable(),
    problem: text.optional(),
  }),
]);

/** What ticks have made of a schedule. */
export const progressSchema = z.object({
  /** Null once no run is left. */
  next_run: time.nullable(),
  /** Counted against the job's `repeat`. */
  completed: z.number(),
  last_session_id: text.nullable(),
  /** The run that is claimed, until its ending is on record here. */
  firing: firing.nullable(),
  /** The newest of each kind, the oldest first. */
  history: z.array(event),
});

export type ScheduleTerms = z.infer<typeof termsSchema>;
export type Timing = z.infer<typeof timing>;
export type Progress = z.infer<typeof progressSchema>;
export type Firing = z.infer<typeof firing>;
export type ScheduleEvent = z.infer<typeof event>;

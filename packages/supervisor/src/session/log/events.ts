import * as z from 'zod';
import { ANSWERS } from '../../terms/confirmation.ts';
import { HOST_REFUSALS } from '../../terms/hosts.ts';
import { REQUEST_REFUSALS } from '../../terms/traffic.ts';
import { DENIAL_REASONS } from '../../terms/verdict.ts';
import { END_REASONS, type EndReason } from '../../terms/stop.ts';
import { grant, invocation, loopCall, scheduledFiring, scope, settings } from './launch-schema.ts';

// The records of a session's log. A session is one or more launches of Hermes; a conversation
// is what Hermes calls a session.

const text = z.string();
const strings = z.array(text);
const scopes = z.array(scope);
const identity = z.object({ pid: z.number(), started: text });

/** Masked text. Where it was cut, `file` holds more of it, while the session has room. */
const storedText = z.object({ text, full_length: z.number().optional(), file: text.optional() });

const tokens = z.object({
  input_tokens: z.number(),
  output_tokens: z.number(),
  cache_read_tokens: z.number(),
  cache_write_tokens: z.number(),
});

const spending = { usage: tokens, cost_usd: z.number().nullable() };

const changedFile = z.object({
  path: text,
  change: z.enum(['added', 'modified', 'deleted']),
  /** Of the file as the launch left it. Null for a link, and for what is gone or was not saved. */
  sha256: text.nullable(),
});

/** Who acted. Only what the `agent` says and finishes counts as the launch's outcome. */
const actor = z.object({ conversation: text, role: z.enum(['agent', 'subagent', 'background']) });

const toolEvent = actor.extend({
  call_id: text,
  tool: text,
  /** One line that says what the call is about. */
  summary: text,
  args: storedText,
  scopes,
});

const request = z.object({ host: text, method: text, path: text });

const stop = z.object({ reason: z.enum(Object.keys(END_REASONS) as EndReason[]), message: text });

const EVENTS = {
  launch_started: z.object({
    schema_version: text,
    session_id: text,
    runner_version: text,
    invocation,
    prompt: storedText,
    /** False where the prompt is only our own "carry on". */
    is_task: z.boolean(),
    call: loopCall.optional(),
    schedule: scheduledFiring.optional(),
    /** Whether a job's result was to be sent. */
    deliver: z.boolean().optional(),
    bundles: strings,
    settings,
    executable: text,
    grant,
    /** What `--secret` was given: `NAME` or `NAME@HOST`. */
    secrets: strings,
    /** The Hermes conversation that this launch continues. */
    resumes: text.nullable(),
    supervisor: identity,
    mark: text.regex(/^\d+$/),
    runtime_folder: text,
  }),
  /** `kept` holds what the file had been changed to. */
  policy_restored: z.object({ path: text, kept: text.nullable() }),
  hermes_spawned: z.object({ process: identity }),
  hermes_identified: z.object({
    version: text,
    install: text,
    git_commit: text.nullable(),
    home: text,
    /** All by name. */
    environment: z.object({
      hermes: strings,
      commands: strings,
      secrets: strings,
      withheld: strings,
    }),
    /** The secrets for which a sandbox gives commands stand-ins. */
    brokered: z.array(z.object({ name: text, hosts: strings })).optional(),
    /** What this configuration runs without asking the gate. */
    bypasses: strings,
  }),
  /** From here on the operating system confines the programs that Hermes starts. */
  sandbox_opened: z
    .object({
      backend: text,
      abi: z.number(),
      passed_over: text,
      gaps: strings,
      fixed_folders: strings,
    })
    .partial(),
  sandbox_unavailable: z.object({ problem: text }),
  /** By `doctor`: whether a trial command was confined, for each route. */
  routes_tried: z.object({ confined: z.record(text, z.boolean()) }),
  /** By `doctor`: private names of Hermes's that are gone, with the launches that need them. */
  seams_missing: z.object({ seams: z.array(z.object({ name: text, needed_by: text })) }),
  /** One of the user's own programs, the first time. */
  program_ran_outside: z.object({ owner: text, program: text }),
  /** `asker` is the module of Hermes's that wanted it. */
  program_refused: z.object({ program: text, asker: text, reason: text }),
  /** By a command, the first time. Unless `opaque` is false, what it sent could not be read. */
  host_contacted: z.object({ host: text, opaque: z.boolean().optional() }),
  host_unreached: z.object({ host: text }),
  host_refused: z.object({ host: text, reason: z.enum(HOST_REFUSALS) }),
  /** The first of its kind. `scope` let a write go to the host of a brokered secret. */
  request_sent: request.extend({ writes: z.boolean(), secrets: strings, scope: scope.optional() }),
  write_answered: request.extend({ status: z.number() }),
  request_refused: request.extend({ reason: z.enum(REQUEST_REFUSALS), scope: scope.optional() }),
  /** From here on, plain reads go unlisted, and other new hosts or requests are refused. */
  record_full: z.object({ of: z.enum(['hosts', 'reads', 'requests']) }),
  gate_armed: z.object({ backend: text, backend_host: text.nullable() }),
  tools_hidden: z.object({ names: strings }),
  toolsets_unknown: z.object({ names: strings }),
  /** The variable, setting or file that the provider's key, or a confirmed scope's, came from. */
  credential_used: z.object({ name: text }),
  /** A harmless setting that a skill declared, and that commands get from now on. */
  variable_passed: z.object({ name: text }),
  variables_missing: z.object({ skill: text, names: strings }),
  turn_started: actor.extend({ text: storedText }),
  model_called: actor.extend({ model: text, provider: text, host: text.nullable() }),
  model_replied: actor.extend({ ...spending, text: storedText }),
  /** Hermes asked a model for something beside the turn, such as a title or a summary. */
  side_call: z.object({ task: text, model: text, host: text.nullable(), ...spending }),
  model_failed: actor.extend({ status_code: z.number().nullable(), message: text }),
  /** A terminal attached to a chat, or left it. */
  attendance: z.object({ attached: z.boolean() }),
  /** A chat holds a call for the user's answer. The record's `sequence` is the question's number. */
  approval_requested: z.object({
    conversation: text,
    call_id: text,
    tool: text,
    summary: text,
    call: storedText,
    scopes,
    until: text,
  }),
  /** How that ended. A call is `withdrawn` when Hermes no longer waits for it. */
  confirmation: z.object({
    call_id: text,
    tool: text,
    scopes,
    answer: z.enum(ANSWERS),
    question: z.number().optional(),
    by: z.enum(['key', 'command', 'timeout', 'withdrawn']).optional(),
  }),
  tool_allowed: toolEvent.extend({
    reads: strings,
    writes: strings,
    contacts: strings,
    changes: strings,
  }),
  tool_denied: toolEvent.extend({
    reason: z.enum(DENIAL_REASONS),
    message: text,
    path: text.optional(),
    folder: text.optional(),
    host: text.optional(),
  }),
  tool_finished: actor.extend({
    call_id: text,
    tool: text,
    status: text,
    duration_ms: z.number(),
    result: storedText,
    /** Of a call that was allowed: what it was about and, if it failed, how. */
    summary: text.optional(),
    failure: text.optional(),
  }),
  subagent_started: z.object({ conversation: text, goal: storedText }),
  subagent_stopped: z.object({ conversation: text, status: text }),
  answered: actor.extend({ text: storedText }),
  turn_ended: actor.extend({ completed: z.boolean() }),
  gateway_started: z.object(),
  /** `not_granted`, `allowed`, and from then on Hermes's own word. */
  platform_changed: z.object({ name: text, scope, state: text, problem: text.nullable() }),
  message_delivered: z.object({ platform: text, chat: text, kind: text, sent: z.boolean() }),
  attachment_judged: z.object({ path: text, allowed: z.boolean() }),
  /** A stored cron job starts, or is skipped for this reason. */
  job_judged: z.object({ id: text, name: text, skipped: text.nullable() }),
  delivery_allowed: z.object({ platforms: strings }),
  delivery_denied: z.object({ scopes }),
  delivery_failed: z.object({ message: text }),
  delivered: z.object({ platforms: strings, scopes }),
  stop_requested: stop,
  /** What the agent's commands still had running. */
  background_ended: z.object({ commands: strings }),
  hermes_exited: z.object({
    code: z.number().nullable(),
    signal: text.nullable(),
    last_output: text,
  }),
  workspace_changed: z.object({
    files: z.array(changedFile),
    complete: z.boolean(),
    /** How many more changed than `files` names. */
    unlisted: z.object({ added: z.number(), modified: z.number(), deleted: z.number() }).optional(),
    /** Whether `diff` and `undo` were left a snapshot. */
    saved: z.boolean().optional(),
    commits: z.number().optional(),
    /** Hooks and settings, new or changed, by which git runs a program. */
    git_programs: z
      .array(
        z.object({
          kind: z.enum(['hook', 'setting', 'unread']),
          file: text,
          setting: text.optional(),
        }),
      )
      .optional(),
  }),
  launch_ended: stop.extend({
    status: z.enum([...new Set(Object.values(END_REASONS))]),
    processes_ended: z.number(),
  }),
  log_repaired: z.object({ torn_sha256: text }),
  /** The log up to here was read from an exported folder. */
  imported: z.object({ folder: text }),
};

const envelope = z.object({
  sequence: z.number(),
  at: z.iso.datetime(),
  type: text,
  previous: text,
  hash: text,
});

/** Every record that this release writes. */
export function logRecordSchema(): z.ZodType {
  // Widened, since the exact union of so many types is past the compiler's depth limit.
  const records = Object.entries<z.ZodObject>(EVENTS).map(([type, { shape }]) =>
    envelope.extend({ type: z.literal(type), ...shape }),
  );
  return z.union(records).meta({ title: 'Session log record' });
}

/** Whether a record has all that its type promises. One of a type that we do not know says nothing. */
export function isWellFormed(record: LogRecord): boolean {
  if (!envelope.safeParse(record).success) return false;
  return !Object.hasOwn(EVENTS, record.type) || EVENTS[record.type].safeParse(record).success;
}

export type StoredText = z.infer<typeof storedText>;
export type ChangedFile = z.infer<typeof changedFile>;
export type Actor = z.infer<typeof actor>;

type Fields<Schema> = z.infer<Schema> extends Record<string, never> ? object : z.infer<Schema>;

export type Events = { [Type in keyof typeof EVENTS]: Fields<(typeof EVENTS)[Type]> };

export type SessionEvent = { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events];

export type LogRecord = SessionEvent & Omit<z.infer<typeof envelope>, 'type'>;

export type RecordOf<Type extends keyof Events> = Extract<LogRecord, { type: Type }>;

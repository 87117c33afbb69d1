import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { Answer } from '../policy/confirmation.ts';
import type { Grant } from '../policy/grant.ts';
import type { HostRefusal } from '../policy/hosts.ts';
import type { Denial, Permit } from '../policy/verdict.ts';
import type { ProcessIdentity } from '../processes/identity.ts';
import type { Ending, EndReason } from './ending.ts';
import type { Settings } from './settings.ts';

// The records of a session's log. A session is one or more launches of Hermes; a conversation
// is what Hermes calls a session.

/** Masked text. Where it was cut, `file` holds more of it, while the session has room. */
export interface StoredText {
  text: string;
  full_length?: number;
  file?: string;
}

export interface Tokens {
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
}

export interface ChangedFile {
  path: string;
  change: 'added' | 'modified' | 'deleted';
  /** Of the file as the launch left it. Null for what is gone, unreadable or a link. */
  sha256: string | null;
}

/** Who acted. Only what the `agent` says and finishes counts as the launch's outcome. */
export interface Actor {
  conversation: string;
  role: 'agent' | 'subagent' | 'background';
}

/** How the user started a launch, so that the commands we print work the same way. */
export interface Invocation {
  /** `ooo hermes` or `ooo-hermes`. */
  program: string;
  command: string;
  /** Null for the default place. */
  state_dir: string | null;
  /** Joins the launch to its command in the audit ledger. */
  run_id: string;
}

export interface Events {
  launch_started: {
    schema_version: string;
    session_id: string;
    runner_version: string;
    invocation: Invocation;
    prompt: StoredText;
    /** False where the prompt is only our own "carry on". */
    is_task: boolean;
    bundles: string[];
    settings: Settings;
    executable: string;
    grant: Grant;
    /** Names given with `--secret`. */
    secrets: string[];
    /** The Hermes conversation that this launch continues. */
    resumes: string | null;
    supervisor: ProcessIdentity;
    mark: string;
    runtime_folder: string;
  };
  hermes_spawned: { process: ProcessIdentity };
  hermes_identified: {
    version: string;
    install: string;
    git_commit: string | null;
    home: string;
    /** All by name. */
    environment: { hermes: string[]; commands: string[]; secrets: string[]; withheld: string[] };
    /** What this configuration runs without asking the gate. */
    bypasses: string[];
  };
  /** From here on the operating system confines the agent's commands. */
  sandbox_opened: object;
  sandbox_unavailable: { problem: string };
  /** By `doctor`: whether a trial command was confined, for each route. */
  routes_tried: { confined: Record<string, boolean> };
  /** By a command, the first time. */
  host_contacted: { host: string };
  host_refused: { host: string; reason: HostRefusal };
  gate_armed: { backend: string; backend_host: string | null };
  tools_hidden: { names: string[] };
  /** The variable, setting or file that the provider's key, or a confirmed scope's, came from. */
  credential_used: { name: string };
  /** A harmless setting that a skill declared, and that commands get from now on. */
  variable_passed: { name: string };
  variables_missing: { skill: string; names: string[] };
  turn_started: Actor & { text: StoredText };
  model_called: Actor & { model: string; provider: string; host: string | null };
  model_replied: Actor & { usage: Tokens; cost_usd: number | null; text: StoredText };
  model_failed: Actor & { status_code: number | null; message: string };
  /** A terminal attached to a chat, or left it. */
  attendance: { attached: boolean };
  /** What the attached person said about a call. */
  confirmation: { call_id: string; tool: string; scopes: Scope[]; answer: Answer };
  tool_allowed: ToolEvent & Omit<Permit, 'allowed'>;
  tool_denied: ToolEvent & Omit<Denial, 'allowed'>;
  tool_finished: Actor & {
    call_id: string;
    tool: string;
    status: string;
    duration_ms: number;
    result: StoredText;
  };
  subagent_started: { conversation: string; goal: StoredText };
  subagent_stopped: { conversation: string; status: string };
  answered: Actor & { text: StoredText };
  turn_ended: Actor & { completed: boolean };
  gateway_started: object;
  /** `not_granted`, `allowed`, and from then on Hermes's own word. */
  platform_changed: { name: string; scope: Scope; state: string; problem: string | null };
  message_delivered: { platform: string; chat: string; kind: string; sent: boolean };
  attachment_judged: { path: string; allowed: boolean };
  /** A stored cron job starts, or is skipped for this reason. */
  job_judged: { id: string; name: string; skipped: string | null };
  delivery_allowed: { platforms: string[] };
  delivery_denied: { scopes: Scope[] };
  delivery_failed: { message: string };
  delivered: { platforms: string[]; scopes: Scope[] };
  stop_requested: { reason: EndReason; message: string };
  hermes_exited: { code: number | null; signal: string | null; last_output: string };
  workspace_changed: { files: ChangedFile[]; complete: boolean };
  launch_ended: Ending & { processes_ended: number };
  log_repaired: { torn_sha256: string };
  /** The log up to here was read from an exported folder. */
  imported: { folder: string };
}

interface ToolEvent extends Actor {
  call_id: string;
  tool: string;
  /** One line that says what the call is about. */
  summary: string;
  args: StoredText;
}

export type SessionEvent = { [Type in keyof Events]: { type: Type } & Events[Type] }[keyof Events];

export type LogRecord = SessionEvent & {
  sequence: number;
  at: string;
  previous: string;
  hash: string;
};

export type RecordOf<Type extends keyof Events> = Extract<LogRecord, { type: Type }>;

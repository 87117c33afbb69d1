import type { Scope } from '@ouroboros-hermes/hermes-parse';

export const DENIAL_REASONS = [
  'scope_not_granted',
  'tool_not_listed',
  'host_not_listed',
  'outside_workspace',
  'protected_path',
  'protected_command',
  'nobody_to_ask',
] as const;

type DenialReason = (typeof DENIAL_REASONS)[number];

export interface ToolCall {
  tool: string;
  args: Readonly<Record<string, unknown>>;
  /** Hermes's terminal backend, which its file tools follow too. */
  backend: string;
  backendHost: string | null;
  /** The terminal's current folder. */
  cwd: string;
  /** What Hermes takes `~` for. */
  userHome: string;
}

export interface Permit {
  allowed: true;
  scopes: Scope[];
  reads: string[];
  writes: string[];
  /** What it may write or remove on this machine, also by a command. */
  targets: string[];
  contacts: string[];
  changes: string[];
}

export interface Denial {
  allowed: false;
  reason: DenialReason;
  /** The scopes that were missing. */
  scopes: Scope[];
  message: string;
  path?: string;
  /** The folder that `--add-dir` would have to name. */
  folder?: string;
  /** The host that `--host` would have to name. */
  host?: string;
}

export type Verdict = Permit | Denial;

/** What a rule says of a call. */
export type Ruling =
  /** No grant allows it. */
  | { kind: 'refused'; denial: Denial }
  /** A wider workspace would allow it. */
  | { kind: 'outside'; denial: Denial }
  | { kind: 'needs'; scope: Scope };

export function denial(reason: DenialReason, message: string): Denial {
  return { allowed: false, reason, scopes: [], message };
}

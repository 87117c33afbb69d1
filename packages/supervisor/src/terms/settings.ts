import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { HeldReview } from './review.ts';

/** What a launch may spend. Each launch starts from zero. Null is no limit, and never in a run. */
export interface Limits {
  seconds: number | null;
  /** Model calls, those of subagents included. */
  turns: number | null;
  tokens: number | null;
  cost_usd: number | null;
  /** How long a chat may be detached and idle, if not `CHAT_IDLE_SECONDS`. */
  idle_seconds?: number;
}

export const DEFAULT_LIMITS: Limits = {
  seconds: 3600,
  turns: 90,
  tokens: 10_000_000,
  cost_usd: 10,
};

export const LIMIT_FLAGS: Record<keyof Limits, string> = {
  seconds: '--timeout',
  turns: '--max-turns',
  tokens: '--max-tokens',
  cost_usd: '--max-cost',
  idle_seconds: '--idle-timeout',
};

export const NO_LIMITS: Limits = { seconds: null, turns: null, tokens: null, cost_usd: null };

export const CHAT_IDLE_SECONDS = 24 * 3600;

export const APPROVAL_SECONDS = 3600;

export interface Narrowing {
  /** Null leaves every trusted scope in. */
  only: Scope[] | null;
  deny: Scope[];
  /** Patterns for the MCP and plugin tools that may be called. Null allows all of them. */
  tools: string[] | null;
  /** The only hosts that may be reached, with their subdomains. */
  hosts?: string[];
  /** Leaves out even the tools that need no scope. */
  toolless?: boolean;
}

export type SandboxMode = 'auto' | 'required' | 'strict' | 'off';

/** The choices that a resume carries over. Confirmations and secrets are not among them. */
export interface Settings {
  /** Null takes `hermes` from PATH. */
  hermes: string | null;
  /** Null leaves the choice to Hermes, as do the other nulls. */
  home: string | null;
  profile: string | null;
  model: string | null;
  provider: string | null;
  skills: string[];
  toolsets: string[];
  cwd: string;
  add_dirs: string[];
  /** Further variables for the agent's commands, by name. */
  variables: string[];
  narrowing: Narrowing;
  limits: Limits;
  /** How long a chat holds a call for the user's answer, if not `APPROVAL_SECONDS`. */
  approval_seconds?: number;
  sandbox: SandboxMode;
  /** Ports of this machine that commands in the sandbox may reach. */
  ports: number[];
  /** Ports of the sandbox that this machine may reach. */
  published?: number[];
  review?: HeldReview;
  /** The policy files that bind the session. */
  policies?: string[];
  /** What `--allow` left of the trusted scopes. */
  allow?: Scope[];
}

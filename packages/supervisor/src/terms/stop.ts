/** Every way that a launch can end, with the status that it leaves. */
export const END_REASONS = {
  answered: 'completed',
  closed: 'completed',
  idle: 'completed',
  denial_loop: 'blocked',
  trust_revoked: 'blocked',
  policy_changed: 'blocked',
  ungated_route: 'blocked',
  ungated_mode: 'blocked',
  sandbox_unavailable: 'blocked',
  script_denied: 'blocked',
  delivery_denied: 'blocked',
  delivery_failed: 'failed',
  job_failed: 'failed',
  sandbox_ended: 'failed',
  no_platform: 'blocked',
  gateway_running: 'failed',
  gate_not_loaded: 'failed',
  hermes_incompatible: 'failed',
  gate_bypassed: 'failed',
  secret_missing: 'failed',
  timeout: 'failed',
  turn_limit: 'failed',
  token_limit: 'failed',
  cost_limit: 'failed',
  provider_auth: 'failed',
  provider_error: 'failed',
  hermes_failed: 'failed',
  hermes_killed: 'failed',
  supervisor_died: 'failed',
  supervisor_hung: 'failed',
  supervisor_error: 'failed',
  log_unwritable: 'failed',
  stopped: 'cancelled',
  interrupted: 'cancelled',
} as const;

export type EndReason = keyof typeof END_REASONS;
export type Status = 'running' | (typeof END_REASONS)[EndReason];

export interface Stop {
  reason: EndReason;
  message: string;
}

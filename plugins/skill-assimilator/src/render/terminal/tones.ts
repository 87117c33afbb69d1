import type { Tone } from '@ouroboros-hermes/core';
import type { RiskClass, Severity } from '@ouroboros-hermes/hermes-parse';

export const RISK_TONES: Record<RiskClass, Tone> = {
  read_only_guidance: 'dim',
  shell_execution: 'accent',
  filesystem_write: 'accent',
  network_access: 'accent',
  credentialed_mutation: 'warning',
  destructive: 'danger',
};

export const SEVERITY_TONES: Record<Severity, Tone> = {
  error: 'danger',
  warning: 'warning',
  info: 'dim',
};

import type { LaunchRequest, Work } from '@ouroboros-hermes/supervisor/launch/request';
import type { Invocation } from '@ouroboros-hermes/supervisor/terms/plan';
import type { RuntimeRecord } from './record.ts';

/** The most that a call of Ouroboros's can ask for. Nobody is there to confirm a scope. */
export function runtimeRequest(
  { allow, secrets, preset }: RuntimeRecord,
  work: Work,
  invocation: Invocation,
): LaunchRequest {
  return {
    ...work,
    mode: 'turn',
    invocation,
    allow,
    secrets,
    preset,
    confirm: [],
    amend: [],
    deliver: false,
  };
}

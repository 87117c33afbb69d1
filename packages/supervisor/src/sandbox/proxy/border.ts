import type { SecureContext } from 'node:tls';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import type { HostRefusal } from '../../terms/hosts.ts';
import type { BrokeredSecret } from '../../terms/secrets.ts';
import type { Sighting } from '../../terms/traffic.ts';

/** Decides and records what leaves the sandbox. What cannot be recorded goes no further. */
export interface Border {
  ambient: Environment;
  /** Set for every command. */
  variables: Record<string, string>;
  /** What those variables name, and commands must be able to read. */
  files: string[];
  refusalOf(host: string): HostRefusal | undefined;
  /** A connection that was made, or refused. False if it is not on record. */
  record(host: string, refusal: HostRefusal | undefined): boolean;
  /** False if it is not on record. */
  note?(sighting: Sighting): boolean;
  broker?: Broker | undefined;
}

/** Holds the secrets for which commands have stand-ins. */
export interface Broker {
  secrets: readonly BrokeredSecret[];
  /** Those that may go to a host at this moment. */
  secretsFor(host: string): BrokeredSecret[];
  isGranted(scope: Scope): boolean;
  /** What commands are shown in place of the host's own certificate. */
  identityFor(host: string): Promise<SecureContext>;
  /** The authorities that can vouch for a real server. */
  trust: SecureContext;
}

/** Its message is what the command is told. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly status = 403,
  ) {
    super(message);
  }
}

export function statusOf(error: unknown): number {
  return error instanceof Refused ? error.status : 502;
}

export function mustBeRecorded(isRecorded: boolean | undefined): void {
  if (isRecorded !== false) return;
  throw new Refused(
    'Ouroboros cannot record this: the run is stopping, or has reached its limit of hosts or requests. Resume it to go on',
  );
}

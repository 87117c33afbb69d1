import type { Scope } from '@ouroboros-hermes/hermes-parse';

export const REQUEST_REFUSALS = [
  'scope_not_granted',
  'too_large',
  'other_host',
  'unverified',
] as const;
export type RequestRefusal = (typeof REQUEST_REFUSALS)[number];

/** Why the record cannot say what happened to a system. */
export const BLIND_SPOTS = [
  'opaque_connection',
  'no_success',
  'too_many',
  'not_watched',
  'only_named',
  'foreign_tool',
  'outside_sandbox',
] as const;
export type BlindSpot = (typeof BLIND_SPOTS)[number];

/** The path has no query, where keys and personal data often are. */
export interface RequestLine {
  host: string;
  method: string;
  path: string;
}

/** What the sandbox's border sees, beyond a connection's being made or refused. */
export type Sighting =
  | { type: 'host_unreached'; host: string }
  | { type: 'host_contacted'; host: string; opaque: true }
  | ({ type: 'request_sent'; writes: boolean; secrets: string[]; scope?: Scope } & RequestLine)
  | ({ type: 'write_answered'; status: number } & RequestLine)
  | ({ type: 'request_refused'; reason: RequestRefusal; scope?: Scope } & RequestLine);

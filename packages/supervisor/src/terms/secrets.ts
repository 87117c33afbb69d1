import type { Scope } from '@ouroboros-hermes/hermes-parse';

/** A shorter value cannot be masked without garbling whatever else holds those letters. */
export const SHORTEST_MASKED = 4;

/** A secret that commands never hold. The sandbox's proxy puts it where they put its stand-in. */
export interface BrokeredSecret {
  name: string;
  value: string;
  standIn: string;
  hosts: string[];
  /** Of a service's token: it works while one of these is granted, and for subdomains too. */
  scopes?: Scope[];
}

/** Reads what `--secret` was given: `NAME` or `NAME@HOST`. */
export function splitSecret(given: string): { name: string; host: string | undefined } {
  const at = given.indexOf('@');
  return at < 0
    ? { name: given, host: undefined }
    : { name: given.slice(0, at), host: given.slice(at + 1) };
}

export function secretNames(given: readonly string[]): string[] {
  return [...new Set(given.map((each) => splitSecret(each).name))];
}

/** Those that were given as `NAME@HOST`. */
export function withHosts(given: readonly string[]): string[] {
  return given.filter((each) => each.includes('@'));
}

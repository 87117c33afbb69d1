import { join } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { USER_CREDENTIALS } from '@ouroboros-hermes/hermes-parse/scopes/credential-files';

/** The user's credentials, by whether these scopes bring them. */
export function credentialsIn(
  home: string,
  scopes: readonly Scope[],
): { brought: string[]; withheld: string[] } {
  const those = (areBrought: boolean): string[] =>
    USER_CREDENTIALS.filter(([, by]) => by.some((scope) => scopes.includes(scope)) === areBrought)
      .flatMap(([paths]) => paths.split(' '))
      .map((path) => join(home, path));
  return { brought: those(true), withheld: those(false) };
}

export function withoutLogins(settings: string): string {
  return settings
    .replace(/^.*(?:_auth|_password|npmAuth).*$/gim, '')
    .replace(/\/\/[^/\s]*@/g, '//');
}

import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { isSecretName } from '@ouroboros-hermes/hermes-parse/secrets/secret-name';

/** Whoever knows such an address can use it, whatever it looks like. */
const PRIVATE_ADDRESS = /(?:^|_)(?:(?:WEB)?HOOKS?|DSN|CONNECTION_STRING)(?:_|$)/i;
/** A part of a path or a query that is long, and has a digit and a letter: no ordinary word. */
const URL_WITH_KEY =
  /^[a-z][\w+.-]*:\/\/[^/?]+(?:[/?].*)?[/=](?=[a-z_-]*\d)(?=[\d_-]*[a-z])[\w-]{20}/is;

/** Whether a variable is a secret, by its name or, as `DATABASE_URL` may be, by its value. */
export function holdsSecret(name: string, value: string): boolean {
  return (
    isSecretName(name) ||
    (PRIVATE_ADDRESS.test(name) && /:\/\/|=/.test(value)) ||
    maskSecrets(value) !== value
  );
}

/** Whether a value that the user keeps among Hermes's secrets is better masked. */
export function mayHoldSecret(name: string, value: string): boolean {
  return URL_WITH_KEY.test(value) || holdsSecret(name, value);
}

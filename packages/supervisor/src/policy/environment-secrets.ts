import { randomBytes } from 'node:crypto';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { type BrokeredSecret, SHORTEST_MASKED, splitSecret, withHosts } from '../terms/secrets.ts';
import type { Stop } from '../terms/stop.ts';

/** A webhook's URL and a mail password travel where the proxy cannot put them, so they go whole. */
const SERVICE_TOKEN = /_TOKEN$/;

/** What was given as `NAME@HOST`, and the tokens of these scopes that were not named at all. */
export function brokeredSecrets(
  given: readonly string[],
  scopes: readonly Scope[],
  values: Readonly<Record<string, string>>,
): BrokeredSecret[] {
  const named = given.map(splitSecret);
  const tokens = scopes
    .flatMap((scope) => SCOPES[scope].credentials ?? [])
    .filter((name) => SERVICE_TOKEN.test(name));
  return [...new Set([...named.map(({ name }) => name), ...tokens])].flatMap((name) => {
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (!value) return [];
    // The word keeps it from being masked, so that a reader sees what it is.
    const secret = { name, value, standIn: `ooo_placeholder_${randomBytes(12).toString('hex')}` };
    const own = named.filter((each) => each.name === name);
    const hosts = own.flatMap(({ host }) => host ?? []);
    if (own.length > 0) return hosts.length > 0 ? { ...secret, hosts } : [];
    const bringing = scopes.filter((scope) => SCOPES[scope].credentials?.includes(name));
    const served = new Set(bringing.flatMap((scope) => SCOPES[scope].hosts ?? []));
    return { ...secret, hosts: [...served], scopes: bringing };
  });
}

/** Why a value that was given as `NAME@HOST` cannot be brokered, if so. */
export function unusableSecret(secrets: readonly BrokeredSecret[]): Stop | undefined {
  for (const { name, value, scopes } of secrets) {
    const problem =
      (/\p{Cc}/u.test(value) &&
        'holds a line break or another control character, which no header can carry. Take that out') ||
      (value.length < SHORTEST_MASKED &&
        `is shorter than ${SHORTEST_MASKED} characters, too short to mask. Check it`);
    if (!problem || scopes) continue;
    const message = `The value of ${name} ${problem}, or hand it to commands with --secret ${name}.`;
    return { reason: 'secret_missing', message };
  }
  return undefined;
}

/** For a launch that has no sandbox, because of `problem`. */
export function nobodyToBroker(given: readonly string[], problem: string): Stop | undefined {
  const [first] = withHosts(given);
  if (first === undefined) return undefined;
  return {
    reason: 'sandbox_unavailable',
    message: `--secret ${first} needs the sandbox, whose proxy adds the value, so nothing ran. There is no sandbox: ${problem}. Mend that, or hand the value to commands with --secret ${splitSecret(first).name}.`,
  };
}

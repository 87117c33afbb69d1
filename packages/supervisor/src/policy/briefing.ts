import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { ALL_SCOPES, type Grant, grantedScopes, isGranted } from '../terms/grant.ts';

/** What the agent is told at the start of each turn. */
export function briefing(
  grant: Grant,
  workspace: readonly string[],
  temporary: string,
  secrets: readonly { name: string; brokered: boolean; hosts: readonly string[] }[],
  aboutCommands: readonly string[] = [],
  onRequest: readonly Scope[] = [],
): string {
  const withheld = ALL_SCOPES.filter(
    (scope) => !isGranted(scope, grant) && !onRequest.includes(scope),
  );
  return [
    '[Ouroboros supervises this session and checks every tool call. This grant replaces any earlier one.',
    // Hermes names a scratch folder in its home, which sessions with no gate use too.
    `The only scratch directory is ${temporary}.`,
    `The workspace is ${workspace.join(', ')}. The grant lets the agent:`,
    ...grantedScopes(grant).map((scope) => `- ${SCOPES[scope].description} (${scope})`),
    ...onRequest.map(
      (scope) =>
        `- ${SCOPES[scope].description} (${scope}); Ouroboros asks the user when such a call is made`,
    ),
    `Not granted: ${withheld.join(', ') || 'nothing'}.`,
    `Secrets in the environment of commands: ${secrets.map(({ name }) => name).join(', ') || 'none'}.`,
    ...secrets
      .filter(({ brokered }) => brokered)
      .map(
        ({ name, hosts }) =>
          `$${name} holds a stand-in. Use it as the real one, in a header or Basic login of an HTTPS request to ${hosts.join(', ')}; the sandbox's proxy swaps it there, and nowhere else.`,
      ),
    ...(grant.narrowing.hosts ? [`The only hosts: ${grant.narrowing.hosts.join(', ')}.`] : []),
    ...aboutCommands,
    'A denial is final. Do not try another route to the same effect: do what the grant allows, then say what is left and which scope it needs.]',
  ].join('\n');
}

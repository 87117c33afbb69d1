import { HERMES_VERSION } from '@ouroboros-hermes/hermes-parse';
import { ALL_SCOPES, grantedScopes, isGranted } from '../policy/grant.ts';
import type { Launch } from '../session/state.ts';
import type { SessionReport } from './schema.ts';

const ALWAYS_BYPASSES = ["Hermes's own calls for titles, summaries and vision"];

/** The grant, and what stood behind each scope. */
export function grantReport(launch: Launch): SessionReport['grant'] {
  const { grant } = launch.start;
  const runsFree = hasFreeShell(launch);
  return {
    basis: grant.basis,
    scopes: grantedScopes(grant),
    enforcement: ALL_SCOPES.map((scope) => ({
      scope,
      granted: isGranted(scope, grant),
      // A command that hides what it does can have any effect, so with a shell the rest is a record.
      enforced_by:
        runsFree && scope !== 'shell:execute' && scope !== 'hermes:launch' ? 'recorded' : 'gate',
    })),
    bypasses: [
      ...(runsFree ? ['what a command or script does without showing it'] : []),
      ...(launch.latest.hermes_identified?.bypasses ?? []),
      ...ALWAYS_BYPASSES,
    ],
  };
}

/** What the user should know about a launch, whatever its outcome. */
export function warningsOf(launch: Launch): string[] {
  const { start, latest } = launch;
  const version = latest.hermes_identified?.version ?? HERMES_VERSION;
  const warnings: [applies: boolean, text: string][] = [
    [
      hasFreeShell(launch) && start.settings.sandbox !== 'off',
      'Commands are not confined: there is no sandbox. The gate judges what a command shows, but one that it allows can do whatever you can.',
    ],
    ...start.grant.confirmed.map((scope): [boolean, string] => [
      !isGranted(scope, start.grant),
      `${scope} was confirmed, but is not trusted or was left out, so it is not granted.`,
    ]),
    [
      version !== HERMES_VERSION,
      `This is Hermes ${version}; the runner is tested with ${HERMES_VERSION}.`,
    ],
    [
      latest.workspace_changed?.complete === false,
      'The workspace is too large to list all changes.',
    ],
  ];
  return warnings.filter(([applies]) => applies).map(([, text]) => text);
}

function hasFreeShell({ start }: Launch): boolean {
  return isGranted('shell:execute', start.grant) && !start.confined;
}

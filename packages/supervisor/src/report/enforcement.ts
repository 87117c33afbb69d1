import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { GATEWAY_BYPASSES } from './gateway-report.ts';
import { ALL_SCOPES, grantedScopes, isGranted } from '../terms/grant.ts';
import { OPEN_NETWORK } from '../terms/hosts.ts';
import { grantOf, type Launch } from '../session/state.ts';
import type { SessionReport } from './schema.ts';

const ALWAYS_BYPASSES = ["Hermes's own calls for titles, summaries and vision"];
const TYPED_BYPASSES = 'slash commands and @ references that a person types';

/** A command would have to write in the Hermes home, or read its credentials. */
const HELD_BY_MOUNTS: readonly Scope[] = [
  'filesystem:write',
  'hermes:memory',
  'hermes:cron',
  'hermes:gateway',
];
const ONLY_TOOL_CALLS: readonly Scope[] = ['hermes:delegate', 'mcp:call', 'hermes:plugin-tools'];

/** The grant, and what stood behind each scope. */
export function grantReport(launch: Launch): SessionReport['grant'] {
  const grant = grantOf(launch);
  return {
    basis: grant.basis,
    scopes: grantedScopes(grant),
    enforcement: ALL_SCOPES.map((scope) => ({
      scope,
      granted: isGranted(scope, grant),
      enforced_by: enforcerOf(scope, launch),
    })),
    bypasses: [
      ...(hasFreeShell(launch) ? ['what a command or script does without showing it'] : []),
      ...(launch.latest.hermes_identified?.bypasses ?? []),
      ...(grant.attended ? [TYPED_BYPASSES] : []),
      ...(launch.start.invocation.command === 'gateway' ? GATEWAY_BYPASSES : []),
      ...ALWAYS_BYPASSES,
    ],
  };
}

export function sandboxReport({ start, latest, refusedHosts }: Launch): SessionReport['sandbox'] {
  const opened = latest.sandbox_opened;
  return {
    mode: start.settings.sandbox,
    confined: opened !== undefined,
    // Release 0.1.0 had no other, and so names none.
    backend: opened ? (opened.backend ?? 'bubblewrap') : null,
    abi: opened?.abi ?? null,
    passed_over: opened?.passed_over ?? null,
    gaps: opened?.gaps ?? [],
    fixed_folders: opened?.fixed_folders ?? [],
    problem: latest.sandbox_unavailable?.problem ?? null,
    hosts: start.grant.narrowing.hosts ?? null,
    ports: start.settings.ports,
    published: start.settings.published ?? [],
    refused: refusedHosts.map(({ host, reason }) => ({ host, reason })),
  };
}

export function programsReport(launch: Launch): SessionReport['programs'] {
  return {
    outside: launch.outsidePrograms.map(({ owner, program }) => ({ owner, program })),
    refused: launch.refusedPrograms.map(({ program, asker, reason }) => ({
      program,
      asker,
      reason,
    })),
    ended: launch.latest.background_ended?.commands ?? [],
  };
}

function enforcerOf(scope: Scope, launch: Launch): 'operating_system' | 'gate' | 'recorded' {
  const { grant, settings } = launch.start;
  if (!isGranted('shell:execute', grant) || scope === 'shell:execute' || scope === 'hermes:launch')
    return 'gate';
  // A command that hides what it does can have any effect that the sandbox does not rule out.
  if (hasFreeShell(launch)) return 'recorded';
  if (HELD_BY_MOUNTS.includes(scope)) return 'operating_system';
  if (ONLY_TOOL_CALLS.includes(scope)) return 'gate';
  const { hosts } = SCOPES[scope];
  if (!hosts && !OPEN_NETWORK.includes(scope)) return 'recorded';
  if (isGranted(scope, grant)) return 'operating_system';
  // The proxy tells hosts apart, but not reading from writing.
  const isReachable = grantedScopes(grant).some(
    (other) => OPEN_NETWORK.includes(other) || (hosts && SCOPES[other].hosts === hosts),
  );
  return isReachable || settings.ports.length > 0 ? 'recorded' : 'operating_system';
}

export function hasFreeShell({ start, latest }: Launch): boolean {
  return isGranted('shell:execute', start.grant) && !latest.sandbox_opened;
}

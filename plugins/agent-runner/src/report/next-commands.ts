import type { NextCommand } from '@ouroboros-hermes/core';
import { shellCommand, trustCommand } from '@ouroboros-hermes/core/internal';
import { isSecretName, type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse';
import { RUNNER } from '../author.ts';
import { grantedScopes, inTableOrder, type Obstacle, obstaclesTo } from '../policy/grant.ts';
import type { Invocation } from '../session/events.ts';
import type { Launch } from '../session/state.ts';
import type { Session } from '../session/store.ts';

/** One of our commands, spelled the way that the user calls us. */
export function ownCommand({ program, state_dir }: Invocation, ...words: string[]): string {
  return `${program} ${shellCommand(...words, ...(state_dir === null ? [] : ['--state-dir', state_dir]))}`;
}

/** What to do next. After denials, the exact commands that grant what was missing and resume. */
export function nextCommands(session: Session, launch: Launch): NextCommand[] {
  const { invocation, grant } = launch.start;
  const own = (...words: string[]): string => ownCommand(invocation, ...words);
  if (!launch.latest.launch_ended) {
    const byCommand: Record<string, NextCommand> = {
      chat: { command: own('chat', session.id), reason: 'Attach to it.' },
      gateway: { command: own('status', session.id, '--follow'), reason: 'Watch it.' },
    };
    return [
      byCommand[invocation.command] ?? {
        command: own('status', session.id, '--wait'),
        reason: 'Wait for the result.',
      },
      { command: own('stop', session.id), reason: 'Cancel it.' },
    ];
  }
  const needed = neededScopes(launch);
  const untrusted = heldBackBy('untrusted', needed, launch);
  const further = furtherFlags(launch);
  const resume = resumeCommand(session.id, launch, needed, further);
  if (needed.length + further.length === 0) {
    const isDone = launch.latest.launch_ended.reason === 'answered';
    return isDone ? [] : [{ command: resume, reason: 'Carry on from where it stopped.' }];
  }
  const trust = {
    command: trustCommand(RUNNER.name, untrusted),
    reason: 'Trust what was missing.',
  };
  return [
    ...(grant.basis === 'trust' && untrusted.length > 0 ? [trust] : []),
    { command: resume, reason: 'Carry on with what was missing.' },
  ];
}

/** Repeats what lasts for only one launch: allowances, confirmations and secrets. */
export function resumeCommand(
  target: string,
  launch: Launch,
  needed: readonly Scope[] = [],
  further: readonly string[] = [],
): string {
  const { invocation, grant, secrets } = launch.start;
  const each = (flag: string, values: readonly string[]): string[] =>
    values.flatMap((value) => [flag, value]);
  const wanted = inTableOrder([...grantedScopes(grant), ...needed]);
  const narrowed = heldBackBy('narrowed', needed, launch);
  const { review } = launch.start.settings;
  const unreviewed = narrowed.filter(
    (scope) => review && ![...review.scopes, ...review.amended].includes(scope),
  );
  const isNarrowed = narrowed.some(
    (scope) => !unreviewed.includes(scope) || grant.narrowing.deny.includes(scope),
  );
  return ownCommand(
    invocation,
    grant.attended ? invocation.command : 'resume',
    target,
    ...(grant.basis === 'allow' ? ['--allow', wanted.join(',')] : []),
    ...each('--amend', unreviewed),
    ...(isNarrowed ? ['--only', wanted.join(',')] : []),
    ...each(
      '--confirm',
      // A chat asks for itself.
      wanted.filter((scope) =>
        invocation.command === 'chat' ? grant.confirmed.includes(scope) : SCOPES[scope].confirmed,
      ),
    ),
    ...each('--secret', secrets),
    ...further,
  );
}

export function neededScopes({ denied, refusedHosts, latest, gateway }: Launch): Scope[] {
  const isRouteBlocked = latest.launch_ended?.reason === 'ungated_route';
  return inTableOrder([
    ...denied.flatMap(({ reason, scopes }) => (reason === 'scope_not_granted' ? scopes : [])),
    ...refusedHosts.flatMap(({ reason }) => (reason === 'scope_not_granted' ? 'network:read' : [])),
    ...(latest.launch_ended?.reason === 'no_platform'
      ? [...gateway.platforms.values()].map(({ scope }) => scope)
      : []),
    ...(latest.delivery_denied?.scopes ?? []),
    ...(isRouteBlocked ? (['shell:execute'] as const) : []),
  ]);
}

function heldBackBy(obstacle: Obstacle, scopes: readonly Scope[], { start }: Launch): Scope[] {
  return scopes.filter((scope) => obstaclesTo(scope, start.grant).includes(obstacle));
}

/** Folders, tools and variables that were missing. */
function furtherFlags(launch: Launch): string[] {
  const { denied, missingVariables, start, latest } = launch;
  const unlisted = launch.refusedHosts.filter(({ reason }) => reason === 'host_not_listed');
  const hosts = [...(start.grant.narrowing.hosts ?? []), ...unlisted.map(({ host }) => host)];
  const withheld = latest.hermes_identified?.environment.withheld ?? [];
  const pairs = [
    ...(latest.delivery_denied && !latest.model_called ? [['--deliver']] : []),
    ...(unlisted.length > 0 ? [['--host', hosts.join(',')]] : []),
    ...denied.flatMap(({ reason, folder, tool }) => {
      if (folder !== undefined) return [['--add-dir', folder]];
      const tools = [...(start.grant.narrowing.tools ?? []), tool];
      return reason === 'tool_not_listed' ? tools.map((name) => ['--only-tool', name]) : [];
    }),
    ...[...missingVariables.values()]
      .flat()
      .map((name) => [isSecretName(name) || withheld.includes(name) ? '--secret' : '--env', name]),
  ];
  return [...new Map(pairs.map((pair) => [pair.join(' '), pair])).values()].flat();
}

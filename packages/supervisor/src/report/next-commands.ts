import type { NextCommand } from '@ouroboros-hermes/core';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { isSecretName } from '@ouroboros-hermes/hermes-parse/secrets/secret-name';
import { isForSchedule } from '../policy/stored-jobs.ts';
import { type Answer, ANSWERS, confirmableScopes } from '../terms/confirmation.ts';
import {
  grantedScopes,
  inTableOrder,
  isLeftOut,
  type Obstacle,
  obstaclesTo,
} from '../terms/grant.ts';
import { commandToTrust } from '../terms/trust.ts';
import { openQuestion, type Question } from '../session/approval.ts';
import type { Launch } from '../session/state.ts';
import type { Session } from '../session/store/store.ts';
import { type Caller, ownCommand } from './own-command.ts';

export { type Caller, ownCommand };

/** What to do next. After denials, the exact commands that grant what was missing and resume. */
export function commandsAfter(session: Session, launch: Launch): NextCommand[] {
  const { invocation, grant } = launch.start;
  const own = (...words: string[]): string => ownCommand(invocation, ...words);
  if (!launch.latest.launch_ended) {
    const open = openQuestion(launch);
    const byCommand: Record<string, NextCommand> = {
      chat: { command: own('chat', session.id), reason: 'Attach to it.' },
      gateway: { command: own('status', session.id, '--follow'), reason: 'Watch it.' },
    };
    return [
      ...(open ? ANSWERS.map((each) => answerCommand(session, launch, open, each)) : []),
      byCommand[invocation.command] ?? {
        command: own('status', session.id, '--wait'),
        reason: 'Wait for the result.',
      },
      { command: own('stop', session.id), reason: 'Cancel it.' },
      ...schedulingCommands(launch),
    ];
  }
  const needed = neededScopes(launch, (scope) => !isLeftOutOnPurpose(scope, launch));
  const untrusted = heldBackBy('untrusted', needed, launch);
  const further = furtherFlags(launch);
  const resume = resumeCommand(session.id, launch, needed, further);
  if (needed.length + further.length === 0) {
    const isDone = launch.latest.launch_ended.reason === 'answered';
    const hasBegun = launch.latest.model_called ?? launch.latest.launch_ended.status !== 'failed';
    const reason = hasBegun ? 'Carry on from where it stopped.' : 'Once that is mended, try again.';
    return isDone ? [] : [{ command: resume, reason }];
  }
  const trust = {
    command: commandToTrust(untrusted, grant),
    reason: 'Trust what was missing.',
  };
  return [
    ...(grant.basis === 'trust' && untrusted.length > 0 ? [trust] : []),
    { command: resume, reason: 'Carry on with what was missing.' },
  ];
}

/** It names the question, so that it cannot answer a later one. */
export function answerCommand(
  session: Session,
  { start }: Launch,
  { sequence, scopes }: Question,
  answer: Answer,
): NextCommand {
  const reason = {
    once: 'Allow it once.',
    session: `Allow ${scopes.join(' and ')} for the rest of the chat.`,
    no: 'Deny it.',
  }[answer];
  const words = ['answer', session.id, answer, '--question', String(sequence)];
  return { command: ownCommand(start.invocation, ...words), reason };
}

/** For the jobs that a gateway has skipped. Under a schedule, each has a grant of its own. */
function schedulingCommands({ start: { invocation }, gateway, latest }: Launch): NextCommand[] {
  const home = latest.hermes_identified?.home;
  const skipped = [...gateway.jobs].filter(([, job]) => isForSchedule(job.skipped));
  if (home === undefined || skipped.length === 0) return [];
  const add = (id: string): string[] => ['schedule', 'add', '--from', 'hermes-jobs', '--job', id];
  return [
    {
      command: `${invocation.program} ${shellCommand('cron', 'import', home, '--out', 'hermes-jobs')}`,
      reason: 'Import the jobs that it skips, and review them.',
    },
    ...skipped.map(([id, { name }]) => ({
      command: ownCommand(invocation, ...add(id), '--home', home, '--confirm', 'hermes:cron'),
      reason: `Schedule ${name || id} under its own grant.`,
    })),
  ];
}

/** Repeats what lasts for only one launch: allowances, confirmations, secrets and delivery. */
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
  // A chat can ask about a scope that is allowed and not yet confirmed.
  const allowed = inTableOrder([...wanted, ...confirmableScopes(grant)]);
  const unreviewed = launch.start.settings.review ? heldBackBy('narrowed', needed, launch) : [];
  return ownCommand(
    invocation,
    grant.attended ? invocation.command : 'resume',
    target,
    ...(grant.basis === 'allow' ? ['--allow', allowed.join(',')] : []),
    ...each('--amend', unreviewed),
    ...each(
      '--confirm',
      // A chat asks for itself.
      wanted.filter((scope) =>
        invocation.command === 'chat' ? grant.confirmed.includes(scope) : SCOPES[scope].confirmed,
      ),
    ),
    ...each('--secret', secrets),
    ...further,
    ...(owesDelivery(launch) && !further.includes('--deliver') ? ['--deliver'] : []),
  );
}

/** Once the model has been called, a resume carries on a conversation, and no longer runs the job. */
function owesDelivery({ start, latest }: Launch): boolean {
  return Boolean(start.deliver && latest.launch_ended && !latest.model_called && !latest.delivered);
}

/** What was denied for want of scopes. `mayAdd` leaves out each need that it does not wholly accept. */
export function neededScopes(
  { denied, refusedHosts, latest, gateway, traffic }: Launch,
  mayAdd: (scope: Scope) => boolean = () => true,
): Scope[] {
  const reason = latest.launch_ended?.reason;
  const isMissing = (each: { reason: string }): boolean => each.reason === 'scope_not_granted';
  const needs: Scope[][] = [
    ...denied.filter(isMissing).map(({ scopes }) => scopes),
    refusedHosts.some(isMissing) ? ['network:read'] : [],
    ...traffic.refused.map(({ scope }) => (scope ? [scope] : [])),
    ...(reason === 'no_platform' ? [...gateway.platforms.values()] : []).map(({ scope }) => [
      scope,
    ]),
    latest.delivery_denied?.scopes ?? [],
    reason === 'ungated_route' ? ['shell:execute'] : [],
  ];
  return inTableOrder(needs.filter((scopes) => scopes.every(mayAdd)).flat());
}

/** The scopes whose confirmation would be enough for something that an ended launch was denied. */
export function awaitedConfirmations(launch: Launch): Scope[] {
  const { start, latest, denied, gateway } = launch;
  const ending = latest.launch_ended;
  if (ending?.status !== 'completed' && ending?.status !== 'blocked') return [];
  if (ending.reason === 'trust_revoked') return [];
  const platforms = ending.reason === 'no_platform' ? [...gateway.platforms.values()] : [];
  const needs = [
    ...denied.filter(({ reason }) => reason === 'scope_not_granted').map(({ scopes }) => scopes),
    ...platforms.map(({ scope }) => [scope]),
    // Only a job that has not run yet can still deliver.
    ...(latest.delivery_denied && !latest.model_called ? [latest.delivery_denied.scopes] : []),
  ];
  const confirmable = confirmableScopes(start.grant);
  return inTableOrder(
    needs.filter((scopes) => scopes.every((scope) => confirmable.includes(scope))).flat(),
  );
}

/** By a flag, a preset or a policy. A review only predicts, so what it lacks may be amended. */
export function isLeftOutOnPurpose(scope: Scope, { start: { settings, grant } }: Launch): boolean {
  const { review, narrowing } = settings;
  if (!review) return isLeftOut(scope, grant.narrowing);
  const reviewed = [...review.scopes, ...review.amended];
  const hasOwnOnly = reviewed.some((each) => isLeftOut(each, { only: narrowing.only }));
  const own = hasOwnOnly ? narrowing : { deny: narrowing.deny };
  return [own, ...(grant.bounds ?? [])].some((bound) => isLeftOut(scope, bound));
}

export function heldBackBy(
  obstacle: Obstacle,
  scopes: readonly Scope[],
  { start }: Launch,
): Scope[] {
  return scopes.filter((scope) => obstaclesTo(scope, start.grant).includes(obstacle));
}

/** Folders and variables that were missing. Hosts and tools are only ever left out on purpose. */
export function furtherFlags(launch: Launch): string[] {
  const { denied, missingVariables, latest } = launch;
  const withheld = latest.hermes_identified?.environment.withheld ?? [];
  const pairs = [
    ...(latest.delivery_denied && !latest.model_called ? [['--deliver']] : []),
    ...denied.flatMap(({ folder }) => (folder === undefined ? [] : [['--add-dir', folder]])),
    ...[...missingVariables.values()]
      .flat()
      .map((name) => [isSecretName(name) || withheld.includes(name) ? '--secret' : '--env', name]),
  ];
  return [...new Map(pairs.map((pair) => [pair.join(' '), pair])).values()].flat();
}

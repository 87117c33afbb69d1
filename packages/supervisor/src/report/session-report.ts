import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { changesReport } from './changes/counts.ts';
import { gatewayReport } from './gateway-report.ts';
import { inTableOrder } from '../terms/grant.ts';
import { openQuestion } from '../session/approval.ts';
import type { ChangedFile } from '../session/log/events.ts';
import { unreadableLog } from '../session/log/log.ts';
import { CHAT_IDLE_SECONDS } from '../terms/settings.ts';
import { conversationOf, type Launch, type SessionState } from '../session/state.ts';
import { addUsage, NO_USAGE, totalTokens } from '../terms/usage.ts';
import type { Session } from '../session/store/store.ts';
import { grantReport, programsReport, sandboxReport } from './enforcement.ts';
import { commandsAfter } from './next-commands.ts';
import { networkReport, secretsReport } from './outside.ts';
import { reviewReport } from './prediction.ts';
import { activityOf } from './progress.ts';
import type { SessionReport } from './schema.ts';
import { warningsOf } from './warnings.ts';

export function newestLaunch(session: Session, state: SessionState): Launch {
  const launch = state.launches.at(-1);
  if (launch) return launch;
  throw unreadableLog(
    session.path('log'),
    'it records no launch, so it was damaged, or the disk was full from the start',
  );
}

export function sessionReport(session: Session, state: SessionState): SessionReport {
  const { launches } = state;
  const launch = newestLaunch(session, state);
  const { start, latest } = launch;
  const ending = latest.launch_ended;
  const environment = latest.hermes_identified?.environment;
  const changed = changedFiles(launches);
  return {
    session_id: session.id,
    status: ending?.status ?? 'running',
    reason: ending?.reason ?? null,
    message: ending?.message ?? null,
    answer: launch.answer?.text ?? null,
    progress: ending ? null : activityOf(launch),
    ...approvalOf(launch),
    started_at: (launches[0] ?? launch).start.at,
    updated_at: (state.last ?? start).at,
    cwd: start.settings.cwd,
    permissions_used: inTableOrder(launches.flatMap(({ scopes }) => [...scopes])),
    denied: launch.denied.map(({ tool, scopes, reason, message, summary, path }) => ({
      tool,
      scopes,
      reason,
      message,
      summary,
      path: path ?? null,
    })),
    missing_variables: [...launch.missingVariables].map(([skill, names]) => ({ skill, names })),
    usage: usageOf(launches),
    limits: limitsOf(launch),
    grant: grantReport(launch),
    sandbox: sandboxReport(launch),
    secrets: secretsReport(launch),
    network: networkReport(launches, launch),
    programs: programsReport(launch),
    review: reviewReport(launches, launch),
    environment: environment
      ? { ...environment, commands: [...environment.commands, ...launch.passedVariables] }
      : null,
    hermes: hermesOf(launch, launches),
    gateway: gatewayReport(launch),
    changed_files: changed,
    changes: changesReport(session.id, launches, launch, changed),
    launches: launches.map((each) => ({
      command: each.start.invocation.command,
      run_id: each.start.invocation.run_id,
      started_at: each.start.at,
      status: each.latest.launch_ended?.status ?? 'running',
      reason: each.latest.launch_ended?.reason ?? null,
      resumes: each.start.resumes,
      imported_from: each.latest.imported?.folder ?? null,
    })),
    artifacts: { log: session.path('log'), handoff: ending ? session.path('handoff') : null },
    warnings: warningsOf(launch, state.brokenAt),
    next_commands: commandsAfter(session, launch),
  };
}

export function usageOf(launches: readonly Launch[]): SessionReport['usage'] {
  const total = launches.reduce((sum, { usage }) => addUsage(sum, usage), { ...NO_USAGE });
  const { priced_usd, unpriced_replies, ...counts } = total;
  const total_tokens = totalTokens(total);
  const isKnown = unpriced_replies === 0 && total_tokens > 0;
  return { ...counts, total_tokens, cost_usd: isKnown ? Number(priced_usd.toFixed(6)) : null };
}

/** How each file differs from before the first launch. */
export function changedFiles(launches: readonly Launch[]): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const file of launches.flatMap(({ latest }) => latest.workspace_changed?.files ?? [])) {
    const earlier = files.get(file.path)?.change;
    if (earlier === 'added' && file.change === 'deleted') files.delete(file.path);
    else if (earlier === undefined || file.change === 'deleted') files.set(file.path, file);
    else files.set(file.path, { ...file, change: earlier === 'added' ? 'added' : 'modified' });
  }
  return [...files.values()];
}

function approvalOf(launch: Launch): Pick<SessionReport, 'approval'> {
  const open = openQuestion(launch);
  if (!open) return {};
  const { sequence: question, tool, call, scopes, until } = open;
  return { approval: { question, tool, call: call.text, scopes, until } };
}

function limitsOf({ start }: Launch): SessionReport['limits'] {
  const { idle_seconds = CHAT_IDLE_SECONDS, ...limits } = start.settings.limits;
  return { ...limits, idle_seconds: start.invocation.command === 'chat' ? idle_seconds : null };
}

function hermesOf({ start, latest }: Launch, launches: readonly Launch[]): SessionReport['hermes'] {
  const { hermes_identified: identity, model_called: call } = latest;
  return {
    executable: start.executable,
    version: identity?.version ?? null,
    home: identity?.home ?? start.settings.home,
    profile: identity ? splitHome(identity.home).profile : start.settings.profile,
    model: call?.model ?? start.settings.model,
    provider: call?.provider ?? start.settings.provider,
    backend: latest.gate_armed?.backend ?? null,
    conversation_id: conversationOf(launches),
    conversation_ids: [...new Set(launches.flatMap(({ conversations }) => [...conversations]))],
  };
}

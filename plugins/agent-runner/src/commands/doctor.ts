import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CommandContext, CommandResult, Input } from '@ouroboros-hermes/core';
import { EXIT } from '@ouroboros-hermes/core/errors';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import { planLaunch } from '@ouroboros-hermes/supervisor/launch/plan-launch';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';
import type { HERMES_OPTIONS } from '../options/options.ts';
import { executableName, requireFolders } from '../options/flags.ts';
import { startSupervisor } from '@ouroboros-hermes/supervisor/launch/start';
import { runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';
import { type Check, diagnose } from '@ouroboros-hermes/supervisor/report/diagnosis';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import type { Launch } from '@ouroboros-hermes/supervisor/session/state';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { runtimeNotices } from '../runtime/notices.ts';
import { follow } from '../watch/follow.ts';
import { invocationOf } from './launch.ts';
import { scheduleChecks } from './schedule/checks.ts';

const MARKS = {
  ok: view.tone('good', '✓'),
  warning: view.tone('warning', '!'),
  failed: view.tone('danger', '✗'),
} satisfies Record<Check['status'], unknown>;

export async function doctor(
  input: Input<typeof HERMES_OPTIONS>,
  context: CommandContext,
): Promise<CommandResult> {
  const { host } = context;
  const settings: Settings = {
    ...defaultSettings(host.workdir),
    hermes: input.hermes === undefined ? null : executableName(input.hermes, host),
    home: input.home ?? null,
    profile: input.profile ?? null,
  };
  requireFolders(settings);
  const checks = [
    ...(await checkHermes(settings, context)),
    ...(await runtimeChecks(host)),
    ...scheduleChecks(context),
  ];
  const failed = checks.find(({ status }) => status === 'failed');
  const ok = failed === undefined;
  const error = failed && { code: 'check_failed', message: failed.message };
  return {
    document: { ok, checks, error },
    view: () => [
      view.table(
        checks.map(({ status, name, message }) => [MARKS[status], name, message]),
        { overflow: 'wrap' },
      ),
    ],
    exitCode: ok ? EXIT.done : EXIT.failed,
  };
}

export async function checkHermes(
  { hermes, home, profile }: Settings,
  context: CommandContext,
): Promise<Check[]> {
  const settings = { ...defaultSettings(context.host.workdir), hermes, home, profile };
  return diagnose(await trialLaunch(settings, context), runnerTrust(context.host));
}

async function runtimeChecks(host: Host): Promise<Check[]> {
  const notices = await runtimeNotices(host);
  if (!notices) return [];
  const { problems, refusal } = notices;
  const name = 'runtime';
  const checks = problems.map((message): Check => ({ name, status: 'failed', message }));
  if (refusal) checks.push({ name, status: 'warning', message: refusal });
  return checks.length > 0
    ? checks
    : [{ name, status: 'ok', message: 'ooo run and ooo auto go through the gate.' }];
}

/** Starts Hermes as a run would, up to the moment before an agent exists. It leaves no session. */
async function trialLaunch(settings: Settings, context: CommandContext): Promise<Launch> {
  const work = newWork(mkdtempSync(join(tmpdir(), 'ooo-hermes-doctor-')), settings, '');
  const { session } = work;
  const nothingMore = { allow: [], confirm: [], amend: [], secrets: [], deliver: false };
  const invocation = invocationOf(context, 'doctor');
  try {
    const plan = await planLaunch(
      { ...work, ...nothingMore, mode: 'check', invocation },
      context.host,
    );
    await startSupervisor(plan, context.signal);
    const state = await follow(session, context, {
      offset: 0,
      seconds: Infinity,
      outlastsCancel: true,
      quiet: true,
    });
    context.signal.throwIfAborted();
    return newestLaunch(session, state);
  } finally {
    rmSync(session.stateDir, { recursive: true, force: true });
  }
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type CommandContext,
  type CommandResult,
  EXIT,
  type Input,
  view,
} from '@ouroboros-hermes/core';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import { findHermes } from '@ouroboros-hermes/supervisor/launch/executable';
import type { HERMES_OPTIONS } from '../options/options.ts';
import { executableName, requireFolders } from '../options/flags.ts';
import { startSupervisor, surroundingsOf } from '@ouroboros-hermes/supervisor/launch/start';
import { runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';
import { type Check, diagnose } from '@ouroboros-hermes/supervisor/report/diagnosis';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import type { Launch } from '@ouroboros-hermes/supervisor/session/state';
import { Session } from '@ouroboros-hermes/supervisor/session/store/store';
import { follow } from '../watch/follow.ts';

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
  const checks = diagnose(await trialLaunch(settings, context), runnerTrust(host));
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

/** Starts Hermes as a run would, up to the moment before an agent exists. It leaves no session. */
async function trialLaunch(settings: Settings, context: CommandContext): Promise<Launch> {
  const executable = findHermes(settings.hermes, context.host);
  const session = Session.create(mkdtempSync(join(tmpdir(), 'ooo-hermes-doctor-')));
  try {
    await startSupervisor(
      {
        ...surroundingsOf(context, 'doctor'),
        purpose: 'check',
        stateDir: session.stateDir,
        sessionId: session.id,
        earlierLaunches: 0,
        resumes: null,
        prompt: '',
        isTask: false,
        bundles: [],
        settings,
        executable,
        // With a shell granted, a configured shell route is reported, and does not end the trial.
        grant: {
          basis: 'allow',
          trusted: ['hermes:launch', 'shell:execute'],
          narrowing: settings.narrowing,
          confirmed: [],
        },
        secrets: [],
      },
      context.signal,
    );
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

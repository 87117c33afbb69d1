import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { CommandContext, CommandResult, Input } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import { resolveUserPath } from '@ouroboros-hermes/core/host/host';
import { runOoo } from '@ouroboros-hermes/core/install/run-ooo';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import { findHermes } from '@ouroboros-hermes/supervisor/launch/executable';
import { isPolicyPath, termsOf } from '@ouroboros-hermes/supervisor/launch/launch-terms';
import { checkedSecrets } from '@ouroboros-hermes/supervisor/launch/secret-flags';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';
import { fileText, isFile } from '@ouroboros-hermes/supervisor/system/files';
import { realPath } from '@ouroboros-hermes/supervisor/system/real-path';
import { grantedScopes } from '@ouroboros-hermes/supervisor/terms/grant';
import { runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';
import { applyFlags, givenFlags, listOf, scopeList } from '../options/flags.ts';
import { RUNTIME_OPTIONS } from '../options/options.ts';
import { runtimeFile } from '../runtime/files.ts';
import {
  changesToTurnOn,
  configFile,
  type KeyChange,
  restoreConfig,
} from '../runtime/host-config.ts';
import { runtimeNotices } from '../runtime/notices.ts';
import { readRuntime, type RuntimeRecord, writeRuntime } from '../runtime/record.ts';
import { runtimeRequest } from '../runtime/request.ts';
import { type RuntimeReport, runtimeView } from '../runtime/view.ts';
import { checkHermes } from './doctor.ts';
import { invocationOf } from './launch.ts';

type Options = Input<typeof RUNTIME_OPTIONS>;

const NOT_CHOSEN_HERE = {
  cwd: undefined,
  addDir: [],
  model: undefined,
  provider: undefined,
  skills: [],
  toolsets: [],
  publish: [],
};

export async function runtime(
  { action = 'status', ...options }: Options & { action: 'on' | 'off' | 'status' | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const { host } = context;
  const [stray] = givenFlags(RUNTIME_OPTIONS, options);
  if (action !== 'on' && stray) throw new CommandError('usage', `${stray} goes with runtime on.`);
  const changed =
    action === 'on' ? await turnOn(options, context) : action === 'off' ? turnOff(context) : [];

  const record = readRuntime(host.stateDir);
  const { problems = [], refusal = null } = (await runtimeNotices(host)) ?? {};
  const scopes = await (
    record && (action === 'on' ? scopesOf(record, context) : checked(record, context))
  )?.catch((error: unknown) => {
    if (!(error instanceof CommandError)) throw error;
    problems.push(error.message);
  });
  const report: RuntimeReport = {
    state: record ? (problems.length > 0 ? 'broken' : 'on') : 'off',
    launcher: record ? runtimeFile(host.stateDir, 'launcher') : null,
    hermes: record?.settings.hermes ?? null,
    scopes: scopes ?? [],
    keeps_verify_commands: record?.keeps_verify_commands ?? null,
    changed,
    problems,
    refusal,
  };
  const [problem] = problems;
  return {
    document: {
      ...report,
      ...(problem && { error: { code: 'runtime_broken', message: problem } }),
    },
    view: () => runtimeView(report),
    exitCode: problem ? EXIT.failed : EXIT.done,
  };
}

async function turnOn(options: Options, context: CommandContext): Promise<KeyChange[]> {
  const { host, audit } = context;
  const earlier = readRuntime(host.stateDir);
  const chosen = recordOf(options, earlier, context);
  // Ouroboros retries a refusal a dozen times and never shows it, so it must come now.
  await checked(chosen, context);
  const doing = 'Setting up Ouroboros';
  if (!isFile(configFile(host))) await runOoo(doing, ['config', 'init'], context);
  const record = { ...chosen, config_before: earlier?.config_before ?? fileText(configFile(host)) };
  const changes = changesToTurnOn(record, host);
  writeRuntime(host.stateDir, record);
  rmSync(runtimeFile(host.stateDir, 'refusal'), { force: true });
  try {
    for (const { key, to } of changes)
      await runOoo(doing, ['config', 'set', key, String(to)], context);
  } catch (error) {
    if (!earlier) turnOff(context);
    throw error;
  }
  audit.answer({ files_written: [configFile(host), runtimeFile(host.stateDir, 'launcher')] });
  return changes;
}

function turnOff({ host, audit }: CommandContext): KeyChange[] {
  const record = readRuntime(host.stateDir);
  if (!record) return [];
  const changes = restoreConfig(record, host);
  rmSync(dirname(runtimeFile(host.stateDir, 'record')), { recursive: true });
  audit.answer({ files_written: [configFile(host)] });
  return changes;
}

/** A second `on` keeps the choices of the first, as a resume does, so that it can mend a set-up. */
function recordOf(
  options: Options,
  earlier: RuntimeRecord | undefined,
  { host }: CommandContext,
): RuntimeRecord {
  const base = earlier?.settings ?? defaultSettings('/');
  const settings = applyFlags(base, { ...options, ...NOT_CHOSEN_HERE }, host);
  const isGone = options.hermes === undefined && !isFile(settings.hermes ?? '');
  const hermes = findHermes(isGone ? null : settings.hermes, host);
  if (realPath(hermes) === realPath(runtimeFile(host.stateDir, 'launcher')))
    throw new CommandError(
      'usage',
      `${hermes} is the launcher itself. Name the real Hermes with --hermes.`,
    );
  const { preset = earlier?.preset } = options;
  const scripts = [runnerTrust(host).pluginHome ?? []]
    .flat()
    .map((home) => join(home, 'dist', 'stand-in.js'));
  return {
    settings: { ...settings, hermes },
    allow: options.allow.length > 0 ? scopeList('--allow', options.allow) : (earlier?.allow ?? []),
    secrets: options.secret.length > 0 ? listOf(options.secret) : (earlier?.secrets ?? []),
    preset: preset !== undefined && isPolicyPath(preset) ? resolveUserPath(preset, host) : preset,
    keeps_verify_commands: options.keepVerifyCommands || (earlier?.keeps_verify_commands ?? false),
    lockfile: host.lockfile,
    trust_root: host.trustRoot,
    // The installed copy outlasts `npx`, and follows every upgrade.
    programs: [
      process.execPath,
      scripts.find(isFile) ?? fileURLToPath(new URL('stand-in.js', import.meta.url)),
    ],
    config_before: '',
  };
}

/** The scopes that a worker would get. Throws unless it may start, and the gate holds this Hermes. */
async function checked(record: RuntimeRecord, context: CommandContext): Promise<string[]> {
  const scopes = await scopesOf(record, context);
  const failed = (await checkHermes(record.settings, context)).find(
    ({ status }) => status === 'failed',
  );
  if (failed) throw new CommandError('check_failed', failed.message, EXIT.failed);
  return scopes;
}

async function scopesOf(record: RuntimeRecord, context: CommandContext): Promise<string[]> {
  const work = newWork(context.host.stateDir, record.settings, '');
  const request = runtimeRequest(record, work, invocationOf(context, 'runtime'));
  const { settings, grant } = await termsOf(request, context.host);
  checkedSecrets(record.secrets, settings.sandbox);
  return grantedScopes(grant);
}

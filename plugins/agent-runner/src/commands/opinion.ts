import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CommandContext, CommandResult, Input, ViewBlock } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import type { ProtectedFolder } from '@ouroboros-hermes/core/output/destination';
import { renderView } from '@ouroboros-hermes/core/terminal/render-view';
import type { SkillScan } from '@ouroboros-hermes/hermes-parse';
import { defaultHermesHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import { planLaunch } from '@ouroboros-hermes/supervisor/launch/plan-launch';
import { findPolicyFiles } from '@ouroboros-hermes/supervisor/system/policy-files';
import type { Settings } from '@ouroboros-hermes/supervisor/terms/settings';
import { askAll, type Round } from '../opinion/ask-all.ts';
import { type Asker, opinionRequest } from '../opinion/ask.ts';
import { OpinionFile } from '../opinion/opinion-file.ts';
import { findSkills, pendingAmong } from '../opinion/questions.ts';
import { estimateOf, estimateView, roundResult } from '../opinion/report.ts';
import { applyLimits, executableName, requireFolders, scopeList } from '../options/flags.ts';
import type { OPINION_OPTIONS } from '../options/options.ts';
import { patienceOf } from '../watch/outcome.ts';
import { isAttended, saysYes } from '../watch/question.ts';
import { invocationOf } from './launch.ts';

type OpinionInput = Input<typeof OPINION_OPTIONS> & { path: string; json?: boolean };

const NOTHING_ASKED: Round = { launches: [], answered: 0, failed: [], error: undefined };
const STAYING = { detach: false, detachAfter: undefined };

export async function opinion(
  input: OpinionInput,
  context: CommandContext,
): Promise<CommandResult> {
  const { host } = context;
  const settings = settingsOf(input, host);
  const scan = findSkills(input.path, context);
  const file = new OpinionFile(input.out, protectedFolders(scan, settings, host), context);
  const earlier = file.read().filter(({ model }) => model === (input.model ?? model));
  const answered = new Set(earlier.map(({ content_sha256 }) => content_sha256));
  const pending = await pendingAmong(scan.skills, answered, context);
  const estimate = estimateOf(scan, pending);
  const notice = estimateView(estimate, input.model);
  if (input.dryRun) return { document: estimate, view: () => notice };
  if (pending.length === 0) return roundResult(estimate, NOTHING_ASKED, input, context);

  // An empty workspace, so that Hermes tells the model nothing of the user's project.
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'ooo-hermes-opinion-')));
  try {
    const asker: Asker = {
      settings: { ...settings, cwd },
      allow: scopeList('--allow', input.allow),
      invocation: invocationOf(context, 'opinion'),
      title: `Second opinions on ${scan.root}`,
    };
    // What would stop the first launch is said before the user is asked.
    const { limits } = (await planLaunch(opinionRequest(asker, '', '', context), host)).settings;
    await announce(notice, input, context);
    file.add();
    const patience = Math.floor(patienceOf(STAYING, host) - process.uptime());
    asker.settings.limits = { ...limits, seconds: Math.min(limits.seconds ?? patience, patience) };
    return roundResult(estimate, await askAll(pending, asker, file, context), input, context);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

function settingsOf(input: OpinionInput, host: Host): Settings {
  const defaults = defaultSettings(host.workdir);
  const settings: Settings = {
    ...defaults,
    hermes: input.hermes === undefined ? null : executableName(input.hermes, host),
    home: input.home ?? null,
    profile: input.profile ?? null,
    model: input.model ?? null,
    provider: input.provider ?? null,
    limits: applyLimits(defaults.limits, input),
    policies: findPolicyFiles([host.workdir]),
  };
  requireFolders(settings);
  return settings;
}

function protectedFolders(scan: SkillScan, { home }: Settings, host: Host): ProtectedFolder[] {
  const homes = [defaultHermesHome(host), home ?? [], scan.kind === 'home' ? scan.root : []].flat();
  return [
    ...scan.skills.map(({ folder }) => ({ path: folder, description: 'a skill being read' })),
    ...homes.map((path) => ({ path, description: 'a Hermes home' })),
  ];
}

/** A person is asked. A script, which cannot be, is told. */
async function announce(
  notice: ViewBlock[],
  { json }: OpinionInput,
  context: CommandContext,
): Promise<void> {
  const { terminal, plugin } = context;
  if (!isAttended({ ...STAYING, json }, context)) {
    const screen = { columns: terminal?.columns || 100, colour: false, mask: plugin.mask };
    (terminal ?? process.stderr.on('error', () => undefined)).write(renderView(notice, screen));
  } else if (!(await saysYes(notice, 'Send it?', context))) {
    throw new CommandError('cancelled', 'Nothing was sent.', EXIT.cancelled);
  }
}

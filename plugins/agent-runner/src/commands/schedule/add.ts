import { join } from 'node:path';
import type { CommandContext, CommandResult, Input, NextCommand } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { renderView } from '@ouroboros-hermes/core/terminal/render-view';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { platformScope } from '@ouroboros-hermes/hermes-parse/effects/derive-scopes';
import { parseDotenv } from '@ouroboros-hermes/hermes-parse/home/dotenv';
import { DEFAULT_PROFILE } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { addSchedule } from '@ouroboros-hermes/supervisor/launch/scheduled/add';
import {
  requireTrustToSchedule,
  SCHEDULING,
} from '@ouroboros-hermes/supervisor/launch/scheduled/standing';
import { originalsReader } from '@ouroboros-hermes/supervisor/schedule/original';
import type { Schedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { bytesOf } from '@ouroboros-hermes/supervisor/system/files';
import { inTableOrder } from '@ouroboros-hermes/supervisor/terms/grant';
import { secretNames } from '@ouroboros-hermes/supervisor/terms/secrets';
import { commandToTrust, runnerTrust } from '@ouroboros-hermes/supervisor/terms/trust';
import { scopeList } from '../../options/flags.ts';
import type { SCHEDULE_OPTIONS } from '../../options/options.ts';
import { confirmsAtTerminal } from '../../watch/question.ts';
import { timerCommands, timerReport } from './checks.ts';
import { type Entry, entryOf, scopesOf } from './entry.ts';
import { pauseCommands, pauseOriginal } from './original.ts';
import { entryView, nextView } from './view.ts';
import { type Chosen, chooseJobs } from './wishes.ts';

export async function add(
  input: Input<typeof SCHEDULE_OPTIONS>,
  context: CommandContext,
): Promise<CommandResult> {
  const { host, audit } = context;
  const { from, dryRun } = input;
  if (from === undefined)
    throw new CommandError(
      'usage',
      `Missing --from HANDOFF. To make one: ${context.program} cron import --out DIR`,
    );
  requireTrustToSchedule(host, scopeList('--allow', input.allow));
  const { jobs, skipped } = await chooseJobs({ ...input, from }, context);
  await requireGrants(jobs, context);

  let added = jobs.map(({ planned }) => planned);
  const problems: string[] = [];
  if (!dryRun) {
    await requireConfirmation(added, input, context);
    added = [];
    for (const { wish } of jobs) added.push(await addSchedule(wish, host));
    audit.permissionUsed(SCHEDULING);
    if (input.pauseOriginal) problems.push(...pauseOriginals(added, context));
  }

  const schedules = await entriesOf(added, context);
  const timer = timerReport(context);
  const warnings = [...problems, ...added.flatMap(unsetVariables)];
  const next_commands = dryRun
    ? []
    : [
        ...trustCommands(
          schedules.flatMap(({ withheld }) => withheld),
          host,
        ),
        ...pauseCommands(added),
        ...(timer.kept_by ? [] : timerCommands(timer, context)),
      ];
  const [problem] = problems;
  return {
    document: {
      dry_run: dryRun,
      schedules,
      skipped,
      warnings,
      next_commands,
      error: problem && { code: 'original_not_paused', message: problem },
    },
    view: () => [
      ...schedules.flatMap((entry) => entryView(entry, host)),
      ...skipped.map(({ name, reason }) =>
        view.paragraph(view.tone('dim', `Passed over ${name}. `), reason),
      ),
      ...warnings.map((warning) => view.paragraph(view.tone('warning', warning))),
      view.line(`${dryRun ? 'Would schedule' : 'Scheduled'} ${count(schedules.length, 'job')}.`),
      ...nextView(next_commands),
    ],
    exitCode: problem ? EXIT.failed : EXIT.done,
  };
}

function entriesOf(schedules: readonly Schedule[], context: CommandContext): Promise<Entry[]> {
  const originalOf = originalsReader();
  return Promise.all(
    schedules.map((each) => entryOf(each, originalOf(each.terms.original), context)),
  );
}

/** Nobody sees a refusal at night, so what would refuse every firing must come now. */
async function requireGrants(jobs: Chosen['jobs'], context: CommandContext): Promise<void> {
  const undeliverable: Scope[] = [];
  for (const { wish, planned } of jobs) {
    const granted = await scopesOf(planned.terms, context);
    const needed = wish.job.recipients.flatMap(({ platform }) =>
      platform ? [platformScope(platform)] : [],
    );
    if (wish.request.deliver)
      undeliverable.push(...needed.filter((scope) => !granted.includes(scope)));
  }
  if (undeliverable.length === 0) return;
  const missing = inTableOrder(undeliverable);
  const message = [
    `Nothing was scheduled: --deliver needs ${missing.join(' and ')} trusted, confirmed, and not left out by a flag or a policy.`,
    ...trustCommands(missing, context.host).map(({ command }) => `  ${command}`),
    `  --confirm ${[SCHEDULING, ...missing].join(',')}`,
  ];
  throw new CommandError('scope_not_granted', message.join('\n'), EXIT.blocked);
}

function trustCommands(wanted: readonly Scope[], host: Host): NextCommand[] {
  const trust = runnerTrust(host);
  const untrusted = inTableOrder(wanted).filter((scope) => !trust.scopes.includes(scope));
  if (trust.state === 'absent' || untrusted.length === 0) return [];
  return [{ command: commandToTrust(untrusted, trust), reason: 'To trust what is withheld:' }];
}

async function requireConfirmation(
  planned: readonly Schedule[],
  input: Input<typeof SCHEDULE_OPTIONS>,
  context: CommandContext,
): Promise<void> {
  if (scopeList('--confirm', input.confirm).includes(SCHEDULING)) return;
  const blocks = (await entriesOf(planned, context)).flatMap((entry) =>
    entryView(entry, context.host),
  );
  const shown = renderView(blocks, { columns: 80, colour: false, mask: context.plugin.mask });
  const question = {
    evidence: shown.split('\n'),
    action: `schedule ${count(planned.length, 'job')}`,
  };
  if (
    await confirmsAtTerminal(
      [SCHEDULING],
      question,
      { ...input, detach: false, detachAfter: undefined },
      context,
    )
  )
    return;
  const message = `Nothing was scheduled. To let this run unattended, add --confirm ${SCHEDULING}\n\n${shown.trimEnd()}`;
  throw new CommandError('scope_not_granted', message, EXIT.blocked);
}

function pauseOriginals(added: readonly Schedule[], { host, audit }: CommandContext): string[] {
  const originalOf = originalsReader();
  const active = added
    .map(({ terms }) => terms)
    .filter(({ original }) => originalOf(original).state === 'active');
  audit.answer({ files_written: [...new Set(active.map(({ original }) => original.store))] });
  return active.flatMap((terms) => {
    const problem = pauseOriginal(terms, host);
    return problem === undefined
      ? []
      : `${terms.name} is scheduled, but Hermes did not pause the original: ${problem}`;
  });
}

/** A timer has none of the user's environment. */
function unsetVariables({ terms: { name, settings, secrets } }: Schedule): string[] {
  const { home, profile, variables } = settings;
  const file = join(home ?? '', profile === DEFAULT_PROFILE ? '' : `profiles/${profile}`, '.env');
  const written = parseDotenv(bytesOf(file) ?? Buffer.of(), {});
  const unset = [...secretNames(secrets), ...variables].filter((each) => !written.has(each));
  if (unset.length === 0) return [];
  return [
    `${name} needs ${unset.join(', ')}, and only the name is stored. A timer does not have your shell's variables, so set it in ${file}.`,
  ];
}

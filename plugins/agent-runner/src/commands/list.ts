import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { type Caller, ownCommand } from '@ouroboros-hermes/supervisor/report/own-command';
import { some } from '@ouroboros-hermes/supervisor/report/words';
import { scheduleFolders } from '@ouroboros-hermes/supervisor/schedule/folder';
import { type Row, withRunsJoined } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import { inFolder, type Listing, ofJob } from '../inbox/filter.ts';
import { inboxOf } from '../inbox/items.ts';
import { inboxView, sessionsView } from '../inbox/view.ts';
import { runtimeWarnings } from '../runtime/notices.ts';
import { spellingOf } from './spelling.ts';

interface ListInput {
  all: boolean;
  here: boolean;
  job: string | undefined;
  follow: boolean;
  wait: boolean;
  audit: boolean;
}

export async function list(input: ListInput, context: CommandContext): Promise<CommandResult> {
  const { host } = context;
  const flag = (['follow', 'wait', 'audit'] as const).find((name) => input[name]);
  if (flag) throw new CommandError('usage', `--${flag} needs a session, such as "last".`);
  const summaries = await allSummaries(host.stateDir);
  const caller = spellingOf(context);
  const whole = await listingOf(withRunsJoined(summaries), host.stateDir, caller);
  const local = input.here ? inFolder(whole, host.workdir) : whole;
  const { rows, notices } = input.job === undefined ? local : ofJob(local, input.job);
  const inbox = inboxOf(rows, notices, Date.now(), (id) => ownCommand(caller, 'status', id));
  const warnings = await runtimeWarnings(host);
  return {
    document: { inbox, sessions: rows, warnings },
    view: () => [
      ...(rows.length + inbox.length > 0
        ? [...inboxView(inbox, input.all, host), view.line()]
        : []),
      ...(rows.length > 0
        ? sessionsView(rows, input.all, host)
        : [noSessions(input, local, context)]),
      ...warnings.flatMap((warning) => [
        view.line(),
        view.paragraph(view.tone('warning', warning)),
      ]),
    ],
  };
}

/** Only who has a schedule pays for loading its readers. */
async function listingOf(rows: Row[], stateDir: string, caller: Caller): Promise<Listing> {
  if (scheduleFolders(stateDir).length === 0) return { rows, notices: [] };
  return (await import('../inbox/schedules.ts')).withSchedules(rows, stateDir, caller);
}

function noSessions(
  { job, here }: ListInput,
  { rows }: Listing,
  context: CommandContext,
): ViewBlock {
  const place = here ? ` in ${context.host.workdir}` : '';
  if (job === undefined)
    return view.line(`No sessions${place} yet. To start one: ${context.program} run "PROMPT"`);
  const names = [...new Set(rows.flatMap((row) => row.job?.name ?? []))];
  return view.paragraph(`No job "${job}" has run${place}. Those that have: ${some(names)}.`);
}

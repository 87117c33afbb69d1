import type { CommandContext, Input } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { BOT_CHAT } from '@ouroboros-hermes/hermes-parse/automations/delivery/recipient';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { defaultSettings } from '@ouroboros-hermes/supervisor/launch/base-settings';
import { cronJobsIn } from '@ouroboros-hermes/supervisor/launch/review/read-review';
import { startFrom } from '@ouroboros-hermes/supervisor/launch/review/start-from';
import { planSchedule, type Wish } from '@ouroboros-hermes/supervisor/launch/scheduled/add';
import { SCHEDULING } from '@ouroboros-hermes/supervisor/launch/scheduled/standing';
import { newWork } from '@ouroboros-hermes/supervisor/launch/work';
import { TO_ANOTHER_HERMES } from '@ouroboros-hermes/supervisor/policy/stored-jobs';
import { isSwitchedOff } from '@ouroboros-hermes/supervisor/schedule/original';
import type { Schedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { BASIC_SCOPES } from '@ouroboros-hermes/supervisor/terms/grant';
import { applyFlags, flagWords, scopeList } from '../../options/flags.ts';
import { SCHEDULE_OPTIONS } from '../../options/options.ts';
import { readPrompt } from '../../options/prompt.ts';
import { requestOf } from '../launch.ts';

export type AddInput = Input<typeof SCHEDULE_OPTIONS> & { from: string };

/** Among all the jobs of an import, one with such a fault is passed over. */
const FAULTS_OF_ONE_JOB = new Set(['nothing_to_schedule', 'not_runnable', 'folder_not_found']);

/** Each gets a copy of every job's scripts. */
const MOST_AT_ONCE = 500;

export interface Chosen {
  jobs: { wish: Wish; planned: Schedule }[];
  skipped: { name: string; reason: string }[];
}

/** The jobs that the user asks for, each with its own part of the flags. It writes nothing. */
export async function chooseJobs(input: AddInput, context: CommandContext): Promise<Chosen> {
  const prompt = await readPrompt(
    { prompt: undefined, promptFile: input.promptFile },
    context.signal,
  );
  const all = input.job === undefined ? cronJobsIn(input.from) : [];
  if (all.length > MOST_AT_ONCE) {
    const message = `${input.from} holds ${all.length} jobs, and one command adds at most ${MOST_AT_ONCE}. Choose one with --job.`;
    throw new CommandError('job_not_chosen', message);
  }
  if (all.length > 1) refuseWidening(input, all.length);
  const sessions = await allSummaries(context.host.stateDir);
  const chosen: Chosen = { jobs: [], skipped: [] };
  for (const { stem, name } of all.length > 0 ? all : [{ stem: input.job, name: '' }]) {
    try {
      const wish = wishOf({ ...input, job: stem }, prompt, all.length > 1, context);
      if (all.length > 0 && isSwitchedOff(wish.job.record))
        throw new CommandError(
          'nothing_to_schedule',
          `It was not active when it was imported. To schedule it all the same: --job ${stem}`,
        );
      chosen.jobs.push({ wish, planned: planSchedule(wish, context.host, new Date(), sessions) });
    } catch (error) {
      if (all.length === 0 || !(error instanceof CommandError && FAULTS_OF_ONE_JOB.has(error.code)))
        throw error;
      chosen.skipped.push({ name, reason: error.message });
    }
  }
  if (chosen.jobs.length > 0) return chosen;
  const reasons = chosen.skipped.map(({ name, reason }) => `\n  ${name}: ${reason}`);
  throw new CommandError(
    'nothing_to_schedule',
    `No job in ${input.from} can be scheduled.${reasons.join('')}`,
  );
}

/** No review names what these give, so nothing tells which job they are meant for. */
function refuseWidening(input: AddInput, jobs: number): void {
  const { from, amend, secret, env, addDir, port, publish } = input;
  const given = Object.entries({ amend, secret, env, 'add-dir': addDir, port, publish })
    .filter(([, values]) => values.length > 0)
    .map(([name]) => `--${name}`);
  if (given.length === 0) return;
  throw new CommandError(
    'job_not_chosen',
    `${given.join(' and ')} would reach all ${jobs} jobs in ${from}. Add them without that, and then add again with --job each one that needs it.`,
  );
}

function wishOf(
  input: AddInput,
  prompt: string | undefined,
  isOneOfMany: boolean,
  context: CommandContext,
): Wish {
  const { host } = context;
  const defaults = { ...defaultSettings(host.workdir), home: input.home ?? null };
  const { settings: base, imported } = startFrom(input.from, input.job, defaults, host);
  const { review } = base;
  if (!imported || !review)
    throw new CommandError(
      'not_runnable',
      `${input.from} holds a skill, which has no schedule. Name an import of cron jobs.`,
    );
  if (input.deliver && imported.job.recipients.some(({ platform }) => platform === BOT_CHAT))
    throw new CommandError(
      'not_runnable',
      `Leave --deliver out for this job, since ${TO_ANOTHER_HERMES}.`,
    );

  // What the flags name for many jobs reaches only those that were reviewed for it.
  const known = [...BASIC_SCOPES, ...review.scopes];
  const own = (scopes: Scope[]): Scope[] =>
    scopes.filter((each) => !isOneOfMany || known.includes(each));
  const confirm = own(scopeList('--confirm', input.confirm)).filter((each) => each !== SCHEDULING);
  const only =
    input.only.length > 0 ? own([...BASIC_SCOPES, ...scopeList('--only', input.only)]) : [];
  const turn = {
    ...input,
    confirm,
    only,
    prompt: undefined,
    detach: false,
    detachAfter: undefined,
    failOn: undefined,
  };
  const settings = applyFlags(base, turn, host);
  const work = newWork(host.stateDir, settings, prompt ?? `Carry out the job ${review.name}.`);
  const again = {
    ...turn,
    cwd: settings.cwd,
    confirm: [[SCHEDULING, ...confirm].join(',')],
    from: undefined,
    job: undefined,
  };
  return {
    ...imported,
    review,
    request: requestOf('schedule', work, turn, context),
    until: input.until,
    flags: flagWords(SCHEDULE_OPTIONS, again, host),
  };
}

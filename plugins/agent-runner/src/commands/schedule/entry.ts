import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { termsOf } from '@ouroboros-hermes/supervisor/launch/launch-terms';
import {
  standingHost,
  standingRequest,
} from '@ouroboros-hermes/supervisor/launch/scheduled/standing';
import type { ScheduleEvent } from '@ouroboros-hermes/supervisor/schedule/formats';
import { isRunning } from '@ouroboros-hermes/supervisor/schedule/running';
import { homeOfStore, type OriginalNow } from '@ouroboros-hermes/supervisor/schedule/original';
import type { Schedule } from '@ouroboros-hermes/supervisor/schedule/store';
import { Timetable } from '@ouroboros-hermes/supervisor/schedule/timing';
import { Session } from '@ouroboros-hermes/supervisor/session/store/store';
import { grantedScopes } from '@ouroboros-hermes/supervisor/terms/grant';
import { invocationOf } from '../launch.ts';

const RUNS_SHOWN = 3;

/** A schedule as `add` and `list` report it. Times are on the job's own clock. */
export interface Entry {
  schedule_id: string;
  name: string;
  job_id: string;
  state: 'scheduled' | 'running' | 'finished';
  schedule: string;
  zone: string;
  next_run: string | null;
  next_runs: string[];
  until: string | null;
  repeat: { times: number | null; completed: number };
  last_session_id: string | null;
  cwd: string;
  /** What a firing would be granted now. */
  scopes: Scope[];
  /** Reviewed, but not trusted, not confirmed or narrowed away. */
  withheld: Scope[];
  secrets: string[];
  recipients: string[];
  delivers: boolean;
  original: Pick<OriginalNow, 'state' | 'changes'> & { store: string };
  history: ScheduleEvent[];
}

export async function entryOf(
  { id, terms, progress }: Schedule,
  { state, changes }: OriginalNow,
  context: CommandContext,
): Promise<Entry> {
  const { timing, settings, original } = terms;
  const { next_run, completed, firing } = progress;
  const timetable = new Timetable(timing);
  const next_runs =
    next_run === null
      ? []
      : timetable.upcoming(Date.parse(next_run), completed, RUNS_SHOWN, Date.now());
  const scopes = await scopesOf(terms, context).catch((error: unknown) => {
    if (error instanceof CommandError) return [] as Scope[];
    throw error;
  });
  const isBusy = firing && isRunning(context.host.stateDir, firing.session_id);
  return {
    schedule_id: id,
    name: terms.name,
    job_id: original.id,
    state: isBusy ? 'running' : next_run === null && !firing ? 'finished' : 'scheduled',
    schedule: timing.words,
    zone: timing.zone,
    next_run: next_runs[0] ?? null,
    next_runs,
    until: timing.until && timetable.format(Date.parse(timing.until)),
    repeat: { times: timing.times, completed },
    last_session_id: progress.last_session_id,
    cwd: settings.cwd,
    scopes,
    withheld: (settings.review?.scopes ?? []).filter((scope) => !scopes.includes(scope)),
    secrets: terms.secrets,
    recipients: terms.recipients,
    delivers: terms.deliver,
    // No Hermes runs a store that lies outside a home.
    original: {
      store: original.store,
      state: homeOfStore(original.store) ? state : 'gone',
      changes,
    },
    history: progress.history,
  };
}

/** What a firing would be granted now. Throws what would keep it from starting. */
export async function scopesOf(
  terms: Schedule['terms'],
  context: CommandContext,
): Promise<Scope[]> {
  const { host } = context;
  const request = standingRequest(
    terms,
    Session.create(host.stateDir),
    invocationOf(context, 'schedule'),
  );
  return grantedScopes((await termsOf(request, standingHost(terms, host))).grant);
}

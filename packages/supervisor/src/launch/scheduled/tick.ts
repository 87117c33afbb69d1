import { setTimeout as sleep } from 'node:timers/promises';
import { asCommandError, CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import type { ScheduleFolder } from '../../schedule/folder.ts';
import type { Firing, ScheduleEvent, ScheduleTerms } from '../../schedule/formats.ts';
import { foldersWithWork } from '../../schedule/due.ts';
import { isRunning } from '../../schedule/running.ts';
import { driftOf } from '../../schedule/original.ts';
import { isAdded, type Schedule } from '../../schedule/store.ts';
import { Timetable } from '../../schedule/timing.ts';
import { Session } from '../../session/store/store.ts';
import { isFolder } from '../../system/files.ts';
import type { Invocation } from '../../terms/plan.ts';
import { planLaunch } from '../plan-launch.ts';
import { startSupervisor } from '../start.ts';
import { sendAlert } from './alert.ts';
import { claim, start, type Step, windUp } from './firing.ts';
import { requireTrustToSchedule, standingHost, standingRequest } from './standing.ts';

/** What has to wait is taken up as soon as a run ends, or else by the next tick. */
const AT_ONCE = 4;
const POLL_MILLISECONDS = 100;

interface Named {
  schedule_id: string;
  name: string;
}

export interface TickReport {
  started: (Named & {
    session_id: string;
    due: string;
    status: string;
    reason: string | null;
    denials: number | null;
  })[];
  not_started: (Named & { code: string; message: string })[];
  missed: (Named & { due: string; count: number; cause: string })[];
}

/** Runs what is due, and waits for it. `leave` ends the waiting, and no run. */
export class Tick {
  readonly #report: TickReport = { started: [], not_started: [], missed: [] };

  constructor(
    private readonly host: Host,
    private readonly invocation: Invocation,
    private readonly leave: AbortSignal,
  ) {}

  async run(now: Date): Promise<TickReport> {
    const lanes = new Map<string, ScheduleFolder[]>();
    const folders = await foldersWithWork(this.host.stateDir, now);
    const claimed = await Promise.all(
      folders.map(async (folder) => ({
        folder,
        step: await this.#alone(folder, async () => {
          await this.#windUp(folder);
          return this.#noted(await claim(folder, now));
        }),
      })),
    );
    const dueOf = ({ step }: (typeof claimed)[number]) =>
      Date.parse(step?.progress.firing?.due ?? '0');
    for (const { folder, step } of claimed.sort((a, b) => dueOf(a) - dueOf(b))) {
      if (step?.progress.firing?.has_started !== false) continue;
      const lane = sharedFolder(step.terms) ?? folder.id;
      lanes.set(lane, [...(lanes.get(lane) ?? []), folder]);
    }
    const waiting = lanes.values();
    const work = async (): Promise<void> => {
      for (const lane of waiting)
        for (const folder of lane) await this.#alone(folder, () => this.#fire(folder));
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return this.#report;
  }

  async #fire(folder: ScheduleFolder): Promise<void> {
    if (this.leave.aborted) return;
    const { id, terms, started } = this.#noted(
      await start(folder, (schedule, firing) => this.#launch(schedule, firing)),
    );
    if (!started) return;
    const { session_id, due } = started;
    const entry = {
      schedule_id: id,
      name: terms.name,
      session_id,
      due,
      status: 'running',
      reason: null,
      denials: null,
    };
    this.#report.started.push(entry);
    while (isRunning(folder.stateDir, session_id) && !this.leave.aborted)
      await sleep(POLL_MILLISECONDS);
    // Another tick may have wound it up first.
    const { history } = (await this.#windUp(folder)).progress;
    const ran = history.findLast((each) => each.kind === 'ran' && each.session_id === session_id);
    if (ran?.kind === 'ran')
      Object.assign(entry, {
        status: ran.status,
        reason: ran.reason,
        denials: ran.denials ?? null,
      });
  }

  async #launch({ id, terms }: Schedule, { session_id, due, missed }: Firing): Promise<void> {
    const host = standingHost(terms, this.host);
    requireTrustToSchedule(host, terms.allow);
    requireGoAhead(terms);
    const request = standingRequest(terms, new Session(host.stateDir, session_id), this.invocation);
    const { settings } = request;
    const review = settings.review && {
      ...settings.review,
      drift: driftOf(terms.original, terms.handoff),
    };
    const schedule = { schedule_id: id, name: terms.name, due, missed };
    const plan = await planLaunch(
      { ...request, settings: { ...settings, review }, schedule },
      host,
    );
    await startSupervisor(plan, new AbortController().signal);
  }

  async #windUp(folder: ScheduleFolder): Promise<Step> {
    const step = this.#noted(await windUp(folder));
    const alert = step.events.find((event) => event.kind === 'alert');
    if (alert) await sendAlert(folder, step, alert, this.host, this.invocation);
    return step;
  }

  #noted<Taken extends Step>(step: Taken): Taken {
    const named = { schedule_id: step.id, name: step.terms.name };
    const note = (event: ScheduleEvent): void => {
      if (event.kind === 'not_started')
        this.#report.not_started.push({ ...named, code: event.code, message: event.message });
      if (event.kind === 'missed')
        this.#report.missed.push({
          ...named,
          due: event.due,
          count: event.count,
          cause: event.cause,
        });
    };
    step.events.forEach(note);
    return step;
  }

  /** What goes wrong with one schedule stops no other. */
  async #alone<Result>(
    folder: ScheduleFolder,
    work: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await work();
    } catch (error) {
      const { code, message } = asCommandError(error);
      // Otherwise it was removed meanwhile.
      if (isAdded(folder))
        this.#report.not_started.push({ schedule_id: folder.id, name: folder.id, code, message });
      return undefined;
    }
  }
}

/** Jobs that write in one folder take turns, so that each one's diff is its own. */
function sharedFolder({ settings, amend }: ScheduleTerms): string | undefined {
  const scopes = [...(settings.review?.scopes ?? []), ...amend];
  return scopes.includes('filesystem:write') ? settings.cwd : undefined;
}

function requireGoAhead({ timing, settings }: ScheduleTerms): void {
  if (new Timetable(timing).isOver(Date.now()))
    throw new CommandError('schedule_stopped', 'Its end date has passed.', EXIT.blocked);
  const gone = [settings.cwd, settings.home ?? '/', ...settings.add_dirs].find(
    (each) => !isFolder(each),
  );
  if (gone !== undefined)
    throw new CommandError(
      'folder_not_found',
      `${gone} is not a folder. Create it, or add the job again with another.`,
    );
}

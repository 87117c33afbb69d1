import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { type Host, resolveUserPath } from '@ouroboros-hermes/core/host/host';
import type { Automation } from '@ouroboros-hermes/hermes-parse';
import { maskRecipient } from '@ouroboros-hermes/hermes-parse/automations/delivery/mask-addresses';
import { describeRecipient } from '@ouroboros-hermes/hermes-parse/automations/delivery/recipient';
import { defaultHermesHome, splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { allSummaries } from '../../closing/all-summaries.ts';
import { exclusively } from '../../schedule/exclusively.ts';
import { createHeartbeat, type ScheduleFolder } from '../../schedule/folder.ts';
import type { Progress, ScheduleTerms } from '../../schedule/formats.ts';
import { homeOfStore, originalsReader } from '../../schedule/original.ts';
import {
  folderOfJob,
  readSchedule,
  type Schedule,
  writeProgress,
  writeTerms,
} from '../../schedule/store.ts';
import { storedTime } from '../../schedule/timing.ts';
import type { Summary } from '../../session/store/summary.ts';
import { isFolder } from '../../system/files.ts';
import type { HeldReview, Original } from '../../terms/review.ts';
import { findHermes } from '../executable.ts';
import { isPolicyPath } from '../launch-terms.ts';
import type { LaunchRequest } from '../request.ts';
import { checkedSecrets } from '../secret-flags.ts';
import { jobContextOf, startOf } from './first-run.ts';
import { makeOwnCopy } from './own-copy.ts';

const KEPT_VARIABLES = ['PATH', 'SHELL', 'LANG', 'LC_ALL', 'TZ', 'HERMES_TIMEZONE'];

/** One reviewed job, and the launch that the user asks for at each of its times. */
export interface Wish {
  request: LaunchRequest;
  review: HeldReview;
  job: Automation;
  original: Original;
  /** The zone that the review showed its times in. */
  zone: string | undefined;
  until: string | undefined;
  flags: string[];
}

/** The schedule that adding this job would leave, given all `sessions`. It writes nothing. */
export function planSchedule(
  wish: Wish,
  host: Host,
  now: Date,
  sessions: readonly Summary[],
): Schedule {
  const { request, review, job, original } = wish;
  const { settings, prompt, bundles, allow, confirm, amend, preset, deliver } = request;
  const folder = folderOfJob(host.stateDir, original.store, original.id);
  const earlier = earlierSchedule(folder);
  // These outlast the removal of a schedule, and so may a run, which must not be overlapped.
  const fired = sessions.filter(({ schedule }) => schedule?.schedule_id === folder.id);
  const served = fired.flatMap(({ schedule }) => (schedule ? Date.parse(schedule.due) : []));
  // Left open, these would follow whatever a timer's environment or `hermes profile use` says.
  const { root, profile: own } = splitHome(settings.home ?? defaultHermesHome(host));
  const profile = settings.profile ?? own;
  const hermes = findHermes(settings.hermes, host);

  const origin = homeOfStore(original.store);
  const context = jobContextOf(
    origin && isFolder(origin) ? origin : root,
    wish.zone,
    host.env,
    now.getTime(),
  );
  // Hermes may have run it since the import.
  const { record: live, changes } = originalsReader()(original);
  const hasSameTimes = !changes.includes('schedule') && !changes.includes('repeat');
  const record = (hasSameTimes && live) || job.record;
  const { timing, first, completed } = startOf(record, context, wish.until, earlier, served);

  const terms: ScheduleTerms = {
    name: review.name,
    added_at: now.toISOString(),
    handoff: review.handoff,
    flags: wish.flags,
    original,
    timing,
    recipients: job.recipients.map((each) => describeRecipient(maskRecipient(each))),
    settings: { ...settings, hermes, home: root, profile, review: { ...review, drift: undefined } },
    prompt,
    bundles,
    allow,
    confirm,
    amend,
    secrets: checkedSecrets(request.secrets, settings.sandbox),
    preset: preset !== undefined && isPolicyPath(preset) ? resolveUserPath(preset, host) : preset,
    deliver,
    environment: Object.fromEntries(
      KEPT_VARIABLES.flatMap((name) => (host.env[name] ? [[name, host.env[name]]] : [])),
    ),
    lockfile: host.lockfile,
    trust_root: host.trustRoot,
  };
  const progress: Progress = {
    ...(earlier?.progress ?? { firing: null, history: [] }),
    last_session_id: earlier?.progress.last_session_id ?? fired[0]?.session_id ?? null,
    next_run: storedTime(first),
    completed,
  };
  return { id: folder.id, terms, progress };
}

/** Stores what `planSchedule` gives, with its own copy of the reviewed files. */
export async function addSchedule(wish: Wish, host: Host): Promise<Schedule> {
  const { original, review, job } = wish;
  const folder = folderOfJob(host.stateDir, original.store, original.id);
  mkdirSync(folder.folder, { recursive: true, mode: 0o700 });
  createHeartbeat(host.stateDir);
  return exclusively(folder, async () => {
    const knowsItsRuns = earlierSchedule(folder)?.progress.last_session_id;
    const sessions = knowsItsRuns ? [] : await allSummaries(host.stateDir);
    // Again, since a tick may have fired it while the user was reading.
    const { id, terms, progress } = planSchedule(wish, host, new Date(), sessions);
    const own = makeOwnCopy(folder, review, job);
    terms.settings.review = own;
    writeTerms(folder, terms);
    writeProgress(folder, progress);
    for (const name of readdirSync(folder.path('copies')))
      if (name !== basename(own.handoff))
        rmSync(join(folder.path('copies'), name), { recursive: true });
    return { id, terms, progress };
  });
}

export async function removeSchedule(folder: ScheduleFolder): Promise<void> {
  const gone = `${folder.folder}.removed`;
  rmSync(gone, { recursive: true, force: true });
  // Renamed first, so that no tick finds half a schedule.
  await exclusively(folder, () => renameSync(folder.folder, gone));
  rmSync(gone, { recursive: true, force: true });
}

/** A damaged one is simply replaced. */
function earlierSchedule(folder: ScheduleFolder): Schedule | undefined {
  try {
    return readSchedule(folder);
  } catch (error) {
    if (error instanceof CommandError && error.code === 'schedule_unreadable') return undefined;
    throw error;
  }
}

import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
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
import { isFolder } from '../../system/files.ts';
import type { HeldReview, Original } from '../../terms/review.ts';
import { findHermes } from '../executable.ts';
import { isPolicyPath } from '../launch-terms.ts';
import type { LaunchRequest } from '../request.ts';
import { ensureCopy } from '../review/private-copy.ts';
import { checkedSecrets } from '../secret-flags.ts';
import { jobContextOf, startOf } from './first-run.ts';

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

/** The schedule that adding this job would leave. It writes nothing. */
export function planSchedule(wish: Wish, host: Host, now: Date): Schedule {
  const { request, review, job, original } = wish;
  const { settings, prompt, bundles, allow, confirm, amend, preset, deliver } = request;
  const folder = folderOfJob(host.stateDir, original.store, original.id);
  const earlier = earlierSchedule(folder);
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
  const { timing, first, completed } = startOf(record, context, wish.until, earlier);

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
    ...(earlier?.progress ?? { last_session_id: null, firing: null, history: [] }),
    next_run: storedTime(first),
    completed,
  };
  return { id: folder.id, terms, progress };
}

/** Stores what `planSchedule` gives, with its own copy of the reviewed files. */
export async function addSchedule(wish: Wish, host: Host): Promise<Schedule> {
  const { original, review } = wish;
  const folder = folderOfJob(host.stateDir, original.store, original.id);
  mkdirSync(folder.folder, { recursive: true, mode: 0o700 });
  createHeartbeat(host.stateDir);
  return exclusively(folder, async () => {
    // Again, since a tick may have fired it while the user was reading.
    const { id, terms, progress } = planSchedule(wish, host, new Date());
    // Each review has a folder of its own, so that the old one is whole until the terms change.
    const name = sha256(JSON.stringify(review.files)).slice(0, 12);
    const copy = join(folder.path('copies'), name);
    ensureCopy(copy, review);
    const files = review.files.map((file) => ({ ...file, from: file.path }));
    terms.settings.review = { ...review, drift: undefined, handoff: copy, files };
    writeTerms(folder, terms);
    // A run may outlast the removal of its schedule, and must not be overlapped.
    progress.last_session_id ??= await lastSessionOf(folder);
    writeProgress(folder, progress);
    for (const old of readdirSync(folder.path('copies')).filter((each) => each !== name))
      rmSync(join(folder.path('copies'), old), { recursive: true });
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

async function lastSessionOf({ stateDir, id }: ScheduleFolder): Promise<string | null> {
  const summaries = await allSummaries(stateDir);
  return summaries.find(({ schedule }) => schedule?.schedule_id === id)?.session_id ?? null;
}

import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Diagnostic } from '../diagnostic.ts';
import { diskSource } from '../files/disk-source.ts';
import { GuardedReader } from '../files/guarded-reader.ts';
import { compareText } from '../files/paths.ts';
import { type ChosenRelease, chooseRelease } from '../home/choose-release.ts';
import { readHermesConfig } from '../home/config.ts';
import { DEFAULT_PROFILE } from '../home/hermes-home.ts';
import { type ScanOptions, scanSkills, type SkillScan } from '../skills/scan-skills.ts';
import { type Automation, type Note, warning } from './automation.ts';
import { blueprintOf } from './blueprints.ts';
import { linkContext } from './context-flow.ts';
import { cronSetting, isStopped } from './jobs/job-context.ts';
import { readJobStore } from './jobs/job-store.ts';
import { readJobs } from './jobs/read-jobs.ts';
import { UnreadableStoreError } from './json-store.ts';
import { locate, type Place } from './locate.ts';
import { assess, type Assessment } from './risk/assess.ts';
import { type ReviewedFile, ProfileResources } from './risk/profile-resources.ts';
import { type Clock, type ClockOptions, readClock } from './schedule/clock.ts';
import { RUNS_LISTED, upcomingRuns } from './schedule/forecast.ts';
import { formatInstant, hostTimeZone } from './schedule/time-zone.ts';
import { readWebhooks, withoutSecrets } from './webhooks.ts';

export interface AutomationOptions extends Pick<
  ScanOptions,
  'source' | 'env' | 'userHome' | 'skipFolder' | 'hermesVersion'
> {
  /** The time that forecasts start from. */
  now?: Date;
  /** Look at this profile only. */
  profile?: string;
}

interface Situation {
  /** Absolute. Undefined for a store outside a home. */
  home: string | undefined;
  /** Relative to the inventory's root. */
  relativeFile: string;
  zone: string;
  /** ISO 8601, on that zone's clock. */
  nextRuns: string[];
  overdueSince: string | undefined;
}

/** Its text is untrusted, and is masked only in the evidence. */
export type InspectedAutomation = Automation & Situation & Assessment;

export interface InspectedProfile {
  name: string;
  home: string | undefined;
  zone: string;
  zoneSource: Clock['zoneSource'];
  /** Its job store, and the scripts, skills and bundles that its automations name. */
  files: ReviewedFile[];
  leftOut: { origin: string; reason: string }[];
}

export interface Inventory {
  /** The home, or the folder of a store outside one. */
  root: string;
  release: ChosenRelease;
  profiles: InspectedProfile[];
  /** By profile: jobs in stored order, then webhooks, then blueprints. */
  automations: InspectedAutomation[];
  /** About files. Those about one automation are its `notes`. */
  diagnostics: Diagnostic[];
  /** Absolute. */
  filesRead: string[];
  /** The secrets themselves are never handed out. */
  maskWebhookSecrets: (text: string) => string;
}

interface Inspection extends ClockOptions {
  reader: GuardedReader;
  release: ChosenRelease;
  userHome: string;
  scan: () => SkillScan;
}

/** Reasons for not firing that are meant, or that are reported elsewhere. */
const NO_NEWS = new Set([
  'paused',
  'completed',
  'not_scheduled',
  'store_fault',
  'listener_off',
  'json_limit',
]);

/**
 * Reads the cron jobs, webhook routes and blueprints at a path: a Hermes home, or one store.
 * @throws UnreadableStoreError where they cannot all be listed.
 */
export function inspectAutomations(path: string, options: AutomationOptions = {}): Inventory {
  const {
    source = diskSource,
    env = process.env,
    userHome = homedir(),
    now = new Date(),
  } = options;
  const { root, places } = locate(resolve(path), source);
  const chosen = places.filter(({ profile }) => profile === (options.profile ?? profile));
  if (chosen.length === 0) {
    const names = places.map(({ profile }) => profile).join(', ');
    throw new UnreadableStoreError(
      'profile_not_found',
      root,
      `it has no profile "${options.profile}". Choose from: ${names}.`,
    );
  }

  const reader = new GuardedReader(root, source);
  const { hermesVersion, skipFolder } = options;
  const release = chooseRelease(reader, places[0]?.home && root, hermesVersion);
  let skills: SkillScan | undefined;
  const inspection: Inspection = {
    reader,
    release,
    userHome,
    scan: () =>
      (skills ??= scanSkills(root, {
        source,
        env,
        userHome,
        skipFolder,
        hermesVersion: release.version,
      })),
    now: now.getTime(),
    hostZone: hostTimeZone(),
    zoneOverride: env['HERMES_TIMEZONE']?.trim() || undefined,
  };
  const results = chosen.map((place) => inspectPlace(place, inspection));
  const secrets = results.flatMap((result) => result.secrets);
  const read = [
    reader.filesRead,
    skills?.filesRead ?? [],
    ...results.map(({ filesRead }) => filesRead),
  ];
  return {
    root,
    release,
    profiles: results.map(({ profile }) => profile),
    automations: results.flatMap(({ automations }) => automations),
    diagnostics: reader.diagnostics,
    filesRead: [...new Set(read.flat())].sort(compareText),
    maskWebhookSecrets: (text) => withoutSecrets(text, secrets),
  };
}

function inspectPlace(place: Place, inspection: Inspection) {
  const { reader, release, scan, userHome } = inspection;
  const { profile, home, jobStore, webhookStore } = place;
  const config = home === undefined ? undefined : readHermesConfig(reader, home, release);
  const clock = readClock(reader, jobStore ?? reader.root, config, inspection);
  const library = { scan, profile: home === reader.root ? DEFAULT_PROFILE : profile };
  const resources = new ProfileResources(reader, { home, userHome, config, release, library });

  const store = jobStore === undefined ? undefined : readJobStore(reader, jobStore, release);
  if (store)
    resources.keep({
      path: 'cron/jobs.json',
      origin: store.file,
      bytes: store.bytes,
      executable: false,
    });
  const stopped = home !== undefined && isStopped(reader, home, release);
  const jobs = store
    ? readJobs(store, { profile, release, clock, config, isStopped: stopped })
    : [];
  const scheduler = cronSetting(config, 'provider');
  if (config && scheduler && jobs.length > 0)
    reader.report(config.file, {
      code: 'other_scheduler',
      severity: 'warning',
      message: `cron.provider lets "${scheduler}" decide when jobs fire. The times here are those of the built-in scheduler.`,
    });
  const webhooks =
    webhookStore === undefined
      ? undefined
      : readWebhooks(reader, webhookStore, profile, config, release);
  const blueprints = (place.whole ? scan().skills : [])
    .filter((skill) => (skill.profile ?? DEFAULT_PROFILE) === library.profile)
    .flatMap((skill) => blueprintOf(skill, profile, release) ?? []);

  const zone = clock.zone.name;
  const files = new Map<string, string>();
  const situated = [...jobs, ...(webhooks?.routes ?? []), ...blueprints].map((job) => {
    const { file, forecast } = job;
    const relativeFile = files.get(file) ?? reader.relative(file);
    files.set(file, relativeFile);
    return {
      ...job,
      notes: [...idleNote(job), ...job.notes],
      home,
      relativeFile,
      zone,
      nextRuns: upcomingRuns(forecast, RUNS_LISTED).map((run) => formatInstant(run, clock.zone)),
      overdueSince:
        forecast.overdueSince === undefined
          ? undefined
          : formatInstant(forecast.overdueSince, clock.zone),
    };
  });
  const ids = new Set(jobs.map(({ id }) => id));
  const outputs = join(home ? join(home, 'cron') : reader.root, 'output');
  const automations = assess(situated, resources, (job) =>
    linkContext(job, ids, outputs, reader, release),
  );
  return {
    automations,
    secrets: webhooks?.secrets ?? [],
    filesRead: resources.filesRead,
    profile: {
      name: profile,
      home,
      zone,
      zoneSource: clock.zoneSource,
      files: [...resources.files.values()],
      leftOut: [...resources.leftOut].map(([origin, reason]) => ({ origin, reason })),
    },
  };
}

function idleNote({ forecast: { willFire, reason }, notes }: Automation): Note[] {
  if (!reason || NO_NEWS.has(reason.code) || notes.some(({ code }) => code === reason.code))
    return [];
  return [
    warning(reason.code, `It ${willFire === null ? 'may' : 'will'} not fire: ${reason.message}.`),
  ];
}

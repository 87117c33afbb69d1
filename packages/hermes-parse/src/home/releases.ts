// What differs between the releases of Hermes that we know.
import { HERMES_VERSION } from '../hermes-version.ts';

/** Oldest first, each with the `_config_version` that it writes. */
export const RELEASES = [
  { version: '0.19.0', configVersion: 33 },
  { version: '0.21.0', configVersion: 39 },
  { version: HERMES_VERSION, configVersion: 50 },
] as const;

export type KnownVersion = (typeof RELEASES)[number]['version'];

/** Each change, and the first of `RELEASES` that has it. */
const CHANGES = {
  /** A job's `state` and `paused_at` stop it as `enabled` does, and an `ESTOP` file stops all. */
  pauseMarkers: '0.21.0',
  /** A late one-shot and a time that the expression lacks are dropped; a failed job is brought forward. */
  lateRunsDropped: '0.21.0',
  /** `cron.catch_up_missed`, and a job's `pending_slot`. */
  catchUpRules: '0.22.2',
  /** An interval is elapsed time, and a cron job keeps its hour when the clocks change. */
  exactClockChanges: '0.22.2',
  /** A bare `30m` recurs; `in 30m`, `weekdays at 9am` and names in cron fields can be typed. */
  spokenSchedules: '0.21.0',
  /** A job with nothing to run is paused at its first run. */
  emptyJobsPause: '0.21.0',
  /** `jobs` may be a map of ids. */
  keyedStores: '0.21.0',
  /** Stray entries of a job store or of the webhook routes are passed over, and counts are mended. */
  mendedStores: '0.22.2',
  /** `monitor_script` and `monitor_url`. */
  monitors: '0.21.0',
  /** `manual_run_at` and `manual_run_prompt`. */
  manualRuns: '0.21.0',
  /** `self` in `context_from`. */
  ownContext: '0.21.0',
  /** Delivery to `bot-chat`, and a check of the other targets before a run. */
  botChat: '0.21.0',
  /** `failure_deliver`; an origin on the API server is no recipient. */
  failureDelivery: '0.22.2',
  jobInterpreter: '0.22.2',
  /** A job's scripts run in its `workdir`. */
  scriptsInWorkdir: '0.21.0',
  /** `cron.model`, `cron.model_provider` and a job's `reasoning_effort`. */
  jobModelSettings: '0.21.0',
  /** A job goes on when the default model changes. */
  jobsFollowModel: '0.22.2',
  /** `cron.allow_agent_scheduling`. */
  agentScheduling: '0.21.0',
  /** `enabled_toolsets: []` means no tools, and not the default ones. */
  emptyToolsets: '0.22.2',
  /** The injection screen knows the names of SSH keys. */
  sshKeysScreened: '0.21.0',
  /** A webhook route's `toolsets` and `profile`. */
  routeToolsets: '0.21.0',
  /** A webhook route's `cron_job`. */
  routesFireJobs: '0.22.2',

  /** YAML is read by ruamel.yaml, which refuses a repeated key, and no longer by PyYAML. */
  ruamelYaml: '0.22.2',
  /** In place of a rejected `config.yaml`, the last good copy in `backups/config/` applies. */
  configBackups: '0.22.2',
  /** `'["a", "b"]'` is a list where skills or toolsets are turned off. */
  listsAsStrings: '0.21.0',

  /** `skills.trusted_project_dirs`. */
  projectSkills: '0.21.0',
  /** `skills.create_dir`. */
  createdSkillsFolder: '0.22.2',
  /** Of skills that share a name, the one in the earlier kind of folder wins. */
  skillPrecedence: '0.22.2',
  /** Some skills cannot be disabled. */
  essentialSkills: '0.21.0',
  /** A `SKILL.md` that is not UTF-8 still loads. */
  lenientSkillText: '0.21.0',
  /** Front matter's `requires_apps`. */
  requiredApps: '0.22.2',
} as const satisfies Record<string, KnownVersion>;

export type Change = keyof typeof CHANGES;

/** The rules of one release. */
export interface HermesRelease {
  version: KnownVersion;
  has: Readonly<Record<Change, boolean>>;
}

export function knownRelease(version: KnownVersion): HermesRelease {
  const has = Object.entries(CHANGES).map(([change, first]) => [
    change,
    compareVersions(version, first) >= 0,
  ]);
  return { version, has: Object.fromEntries(has) as HermesRelease['has'] };
}

/** The numbers of `0.22`, `v0.22.2` or `0.22.2.post1`. Undefined for any other text. */
export function parseVersion(text: string): [number, number, number] | undefined {
  const [, major, minor, patch = 0] = /^v?(\d+)\.(\d+)(?:\.(\d+))?[\w.+-]{0,40}$/.exec(text) ?? [];
  return major === undefined ? undefined : [Number(major), Number(minor), Number(patch)];
}

export function compareVersions(left: string, right: string): number {
  const [ours = [], theirs = []] = [parseVersion(left), parseVersion(right)];
  return ours.map((part, index) => part - (theirs[index] ?? 0)).find(Boolean) ?? 0;
}

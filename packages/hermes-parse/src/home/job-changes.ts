/** Each change to cron jobs and webhook routes, and the first known release that has it. */
export const JOB_CHANGES = {
  /** A job's `state` and `paused_at` stop it as `enabled` does, and an `ESTOP` file stops all. */
  pauseMarkers: '0.21.0',
  /** A late one-shot and a time that the expression lacks are dropped; a failed job is brought forward. */
  lateRunsDropped: '0.21.0',
  /** `cron.catch_up_missed` and `pending_slot`; a retry, or a time from another zone, is not dropped. */
  catchUpRules: '0.22.2',
  /** An interval is elapsed time, and a cron job keeps its hour when the clocks change. */
  exactClockChanges: '0.22.2',
  /** A bare `30m` recurs; `in 30m`, `weekdays at 9am` and names in cron fields can be typed. */
  spokenSchedules: '0.21.0',
  /** A `repeat` that is not an object keeps any job from starting. */
  strictRepeat: '0.22.2',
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
  /** A job's scripts run in its `workdir`, which is looked at only once the run has begun. */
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
} as const;

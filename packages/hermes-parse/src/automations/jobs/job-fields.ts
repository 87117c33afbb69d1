import type { Change, HermesRelease } from '../../home/releases.ts';
import { isSet } from '../../syntax/json/json-values.ts';
import type { JsonObject } from '../../syntax/yaml/node.ts';
import { type Automation, info, type Note, warning } from '../automation.ts';

interface Fields {
  /** What its author sets. */
  defining: readonly string[];
  /** What Hermes keeps as it goes, which changes without an edit. */
  kept: readonly string[];
  /** Defining fields that count only since a change. */
  since: Readonly<Record<string, Change>>;
}

const names = (text: string): string[] => text.split(/\s+/);

const FIELDS: Record<Automation['kind'], Fields> = {
  cron: {
    // The last five are mistakes, each with a note of its own.
    defining: names(`name prompt skills skill schedule deliver origin script no_agent context_from
      enabled_toolsets workdir model provider base_url attach_to_session job_id cron profile
      timezone tz`),
    kept: names(`id schedule_display repeat enabled state paused_at paused_reason created_at
      next_run_at last_run_at last_status last_error last_delivery_error last_delivery_queued
      last_delivery_unverified last_dispatch last_failure last_fire_error failure_streak
      latest_execution provider_snapshot model_snapshot drift_alerted preflight_alerted fire_claim
      run_claim pending_slot manual_run_at monitor_state quota_hold_until quota_hold_cron_expr
      unreachable_retry`),
    since: {
      monitor_script: 'monitors',
      monitor_url: 'monitors',
      manual_run_prompt: 'manualRuns',
      reasoning_effort: 'jobModelSettings',
      failure_deliver: 'failureDelivery',
      interpreter: 'jobInterpreter',
    },
  },
  webhook: {
    defining: names(
      'description events filters prompt skills script deliver deliver_extra deliver_only',
    ),
    kept: names('enabled created_at'),
    since: {
      toolsets: 'routeToolsets',
      profile: 'routeToolsets',
      cron_job: 'routesFireJobs',
      coalesce: 'routesFireJobs',
      mirror_to_session: 'routesFireJobs',
    },
  },
  blueprint: {
    defining: names('schedule prompt deliver no_agent model provider enabled_toolsets'),
    kept: [],
    since: {},
  },
};

type Stored = Pick<Automation, 'kind' | 'record'>;

/** The keys that no release known to us reads or writes. */
export function unknownFields({ kind, record }: Stored): string[] {
  const { defining, kept, since } = FIELDS[kind];
  return Object.keys(record).filter(
    (key) => !defining.includes(key) && !kept.includes(key) && !Object.hasOwn(since, key),
  );
}

/** The record without what changes as it runs, in the order of its keys. */
export function definitionOf({ kind, record }: Stored): JsonObject {
  return Object.fromEntries(
    Object.entries(record)
      .filter(([key, value]) => value !== null && !FIELDS[kind].kept.includes(key))
      .sort(([left], [right]) => (left < right ? -1 : 1)),
  );
}

export function fieldNotes(stored: Stored, { has, version }: HermesRelease): Note[] {
  const unknown = unknownFields(stored);
  const unused = Object.entries(FIELDS[stored.kind].since)
    .filter(([key, change]) => !has[change] && isSet(stored.record[key]))
    .map(([key]) => key);
  return [
    unknown.length > 0 &&
      warning(
        'unknown_keys',
        `This tool does not know these fields, so what they do is not in this report: ${unknown.join(', ')}.`,
      ),
    unused.length > 0 &&
      info(
        'unused_keys',
        `Hermes ${version} keeps these fields, and uses them once it is upgraded: ${unused.join(', ')}.`,
      ),
  ].filter((note) => note !== false);
}

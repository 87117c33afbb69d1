import { basename, dirname } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { definitionOf } from '@ouroboros-hermes/hermes-parse/automations/jobs/job-fields';
import { readJobStore } from '@ouroboros-hermes/hermes-parse/automations/jobs/job-store';
import { UnreadableStoreError } from '@ouroboros-hermes/hermes-parse/automations/json-store';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import { HERMES_VERSION } from '@ouroboros-hermes/hermes-parse/hermes-version';
import { knownRelease } from '@ouroboros-hermes/hermes-parse/home/releases';
import { isObject, isSet, textsOf } from '@ouroboros-hermes/hermes-parse/syntax/json/json-values';
import type { JsonObject } from '@ouroboros-hermes/hermes-parse/syntax/yaml/node';
import { bytesOf } from '../system/files.ts';
import type { HeldReview, Original } from '../terms/review.ts';

/** What has become of a reviewed job in Hermes. */
export interface OriginalNow {
  state: 'active' | 'paused' | 'gone' | 'unreadable';
  /** The fields and files that differ from the reviewed ones. */
  changes: string[];
  record?: JsonObject;
}

/** Reads each store once, however many of its jobs are asked about. */
export function originalsReader(): (original: Original) => OriginalNow {
  const stores = new Map<string, JsonObject[] | undefined>();
  return ({ store, id, fields, files }) => {
    if (!stores.has(store)) stores.set(store, recordsIn(store));
    const records = stores.get(store);
    if (!records) return { state: 'unreadable', changes: [] };
    const record = records.find((each) => textsOf(each['id'] ?? each['job_id'])[0] === id);
    if (!record) return { state: 'gone', changes: [] };
    const present = fieldHashes(record);
    const changes = [
      ...Object.keys({ ...fields, ...present }).filter((key) => fields[key] !== present[key]),
      ...files
        .filter((file) => sha256(bytesOf(file.path) ?? '') !== file.sha256)
        .map(({ path }) => path.replace(`${homeOfStore(store)}/`, '')),
    ];
    return { state: isSwitchedOff(record) ? 'paused' : 'active', changes, record };
  };
}

export function driftOf(original: Original, handoff: string): HeldReview['drift'] {
  const { changes } = originalsReader()(original);
  return changes.length > 0 ? { changes, source: original.source, handoff } : undefined;
}

/** Hermes respells a record as it saves it, so only what a field means is hashed. */
export function fieldHashes(record: JsonObject): Record<string, string> {
  const { skill, skills = skill, schedule, ...rest } = definitionOf({ kind: 'cron', record });
  const { repeat } = record;
  const meant = {
    ...rest,
    skills: textsOf(skills),
    schedule: isObject(schedule)
      ? ['kind', 'expr', 'minutes', 'run_at'].map((key) => schedule[key])
      : schedule,
    repeat: isObject(repeat) && repeat['times'],
  };
  return Object.fromEntries(
    Object.entries(meant)
      // An empty list of toolsets means none, and no list means all.
      .filter(([key, value]) => key === 'enabled_toolsets' || isSet(value as JsonObject))
      .map(([key, value]) => [key, sha256(JSON.stringify(value)).slice(0, 16)]),
  );
}

export function isSwitchedOff({ enabled = true, state }: JsonObject): boolean {
  return !isSet(enabled) || state === 'paused' || state === 'completed';
}

/** Undefined for a store that lies in no home. */
export function homeOfStore(store: string): string | undefined {
  return basename(dirname(store)) === 'cron' ? dirname(dirname(store)) : undefined;
}

function recordsIn(store: string): JsonObject[] | undefined {
  try {
    const read = readJobStore(
      new GuardedReader(dirname(store)),
      store,
      knownRelease(HERMES_VERSION),
    );
    return (read?.jobs ?? []).map(({ record, key = null }) => ({
      id: record['job_id'] ?? key,
      ...record,
    }));
  } catch (error) {
    if (error instanceof UnreadableStoreError) return undefined;
    throw error;
  }
}

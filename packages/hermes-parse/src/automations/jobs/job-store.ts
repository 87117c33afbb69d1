import type { HermesRelease } from '../../home/releases.ts';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';
import { readJsonStore, UnreadableStoreError } from '../json-store.ts';
import { isObject } from '../../syntax/json/json-values.ts';

export interface StoredJob {
  record: JsonObject;
  line: number;
  /** Its key, in a store that is a map. */
  key?: string;
}

export interface JobStore {
  /** Absolute. */
  file: string;
  bytes: Uint8Array;
  jobs: StoredJob[];
  /** Why Hermes runs none of them. */
  fault: string | undefined;
  /** Part of it lies past a limit of ours. */
  isPartial: boolean;
}

const JOB_KEYS = ['prompt', 'schedule', 'skill', 'skills', 'script', 'next_run_at', 'cron'];
const OPENCLAW_KEYS = ['payload', 'sessionTarget', 'createdAtMs', 'wakeMode'];
const AS_LIST = 'Write the store as {"jobs": [ … ]}.';

/** Reads a `jobs.json` in any shape that people write it in. Undefined if there is none. */
export function readJobStore(
  reader: GuardedReader,
  file: string,
  release: HermesRelease,
): JobStore | undefined {
  const json = readJsonStore(reader, file);
  if (!json) return undefined;
  const store: JobStore = {
    file,
    bytes: json.file.bytes,
    jobs: [],
    fault: undefined,
    isPartial: json.limitLine !== undefined,
  };
  const warn = (code: string, message: string, line?: number): void => {
    reader.report(file, { code, severity: 'warning', line, message });
  };
  const halt = (code: string, cause: string, fix: string, line?: number): void => {
    store.fault ??= cause;
    warn(code, `Hermes runs no job of this store: ${cause}. ${fix}`, line);
  };

  if (json.file.encoding !== 'utf-8') halt('not_utf8', 'it is not UTF-8', 'Save it as UTF-8.');
  else if (json.file.bom)
    warn(
      'byte_order_mark',
      'It starts with a byte order mark. Hermes reads past it; before 0.19, it ran no job.',
    );
  if (json.controlLine !== undefined)
    warn(
      'control_characters',
      'A string holds a raw control character. Hermes accepts it, and rewrites the file when it next reads it.',
      json.controlLine,
    );

  const entries = entriesOf(json.value, file, release, warn, halt);
  entries.forEach(([key, record], index) => {
    if (!isObject(record)) {
      const what = record === null ? 'null' : 'not an object';
      if (release.has.mendedStores || (key !== undefined && release.has.keyedStores))
        return warn('invalid_entry', `Entry ${index + 1} is ${what}, so Hermes drops it.`);
      return halt('invalid_entry', `entry ${index + 1} is ${what}`, 'Remove that entry.');
    }
    const line = json.lines.get(record) ?? 1;
    if (typeof record['skills'] === 'number' || typeof record['skills'] === 'boolean')
      halt('invalid_skills', `"skills" of entry ${index + 1} is not a list`, 'Make it one.', line);
    store.jobs.push({ record, line, key });
  });
  refuseForeignStore(store);
  return store;
}

function entriesOf(
  root: JsonValue,
  file: string,
  { has }: HermesRelease,
  warn: (code: string, message: string) => void,
  halt: (code: string, cause: string, fix: string) => void,
): [key: string | undefined, record: JsonValue][] {
  if (Array.isArray(root)) {
    warn(
      'bare_list',
      'It is a bare list. Hermes accepts it, and rewrites the file as {"jobs": [ … ]} when it next reads it.',
    );
    return root.map((record) => [undefined, record]);
  }
  if (!isObject(root)) throw notHermes(file);
  const { jobs } = root;
  if (Array.isArray(jobs)) return jobs.map((record) => [undefined, record]);
  if (isObject(jobs)) {
    if (has.keyedStores)
      warn(
        'jobs_keyed_by_id',
        '"jobs" is a map of ids. Hermes accepts it, and rewrites it as a list when it next reads it.',
      );
    else halt('jobs_keyed_by_id', '"jobs" is a map of ids and not a list', AS_LIST);
    return Object.entries(jobs);
  }
  if (jobs !== undefined && jobs !== null) throw notHermes(file);

  const keyed = Object.entries(root).filter(([, record]) => isObject(record) && isJob(record));
  const others = Object.keys(root).filter((key) => key !== 'jobs' && key !== 'updated_at');
  if (keyed.length === 0 && !isJob(root) && others.length > 0) throw notHermes(file);
  halt('no_jobs_list', 'it has no "jobs" list', AS_LIST);
  return isJob(root) ? [[undefined, root]] : keyed;
}

function isJob(record: JsonObject): boolean {
  return JOB_KEYS.some((key) => key in record);
}

export function isOpenClawJob(record: JsonObject): boolean {
  return !('prompt' in record) && OPENCLAW_KEYS.some((key) => key in record);
}

function refuseForeignStore({ file, jobs }: JobStore): void {
  if (jobs.length === 0) return;
  if (jobs.every(({ record }) => isOpenClawJob(record))) {
    throw new UnreadableStoreError(
      'foreign_store',
      file,
      'this is an OpenClaw job store, not a Hermes one, and Hermes cannot run its jobs. ' +
        'Recreate them with `hermes cron create`, or give the path of a Hermes home.',
    );
  }
  if (!jobs.some(({ record }) => isJob(record))) throw notHermes(file);
}

function notHermes(file: string): UnreadableStoreError {
  return new UnreadableStoreError(
    'foreign_store',
    file,
    'this is not a Hermes job store: it lists nothing with a schedule, a prompt or a script. ' +
      'Give the path of a Hermes home, or of its cron/jobs.json.',
  );
}

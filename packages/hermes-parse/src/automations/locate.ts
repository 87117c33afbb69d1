import { basename, dirname, join } from 'node:path';
import { GuardedReader } from '../files/guarded-reader.ts';
import type { FileSource } from '../files/file-source.ts';
import { DEFAULT_PROFILE, listProfiles } from '../home/hermes-home.ts';
import { UnreadableStoreError } from './json-store.ts';
import { WEBHOOK_STORE } from './webhooks.ts';

/** One profile's files, or as many of them as a path selects. All paths are absolute. */
export interface Place {
  profile: string;
  /** Absent for a store that was copied out of its home. */
  home?: string;
  jobStore?: string;
  webhookStore?: string;
  /** The whole profile was asked for, so its skills' blueprints count too. */
  whole?: true;
}

const JOB_STORE = 'jobs.json';
const CONFIG = 'config.yaml';
const STORE_MARKS = ['cron', WEBHOOK_STORE, 'profiles'];
const HOME_MARKS = [...STORE_MARKS, CONFIG, 'skills', 'SOUL.md', '.env'];

/** What a path stands for: a home with its profiles, a profile, its `cron` folder, or one store. */
export function locate(path: string, source: FileSource): { root: string; places: Place[] } {
  const reader = new GuardedReader(path, source);
  if (!reader.stat(path)) {
    const cause = reader.diagnostics[0]?.message ?? 'it does not exist.';
    throw new UnreadableStoreError(
      'path_not_found',
      path,
      `${cause} Give a Hermes home or a jobs.json.`,
    );
  }
  if (!reader.isFolder(path))
    return basename(path) === CONFIG ? locate(dirname(path), source) : locateStore(path);
  const holds = (name: string): boolean => Boolean(reader.stat(join(path, name)));
  // A backup may keep a jobs.json beside a config.yaml or a .env. As a home, it would have no jobs.
  if (holds(JOB_STORE) && !STORE_MARKS.some(holds)) return locateStore(join(path, JOB_STORE));
  if (HOME_MARKS.some(holds)) {
    const places = listProfiles(reader, path).map(({ name, folder }): Place => ({
      profile: name === DEFAULT_PROFILE ? profileAt(folder) : name,
      home: folder,
      jobStore: join(folder, 'cron', JOB_STORE),
      webhookStore: join(folder, WEBHOOK_STORE),
      whole: true,
    }));
    const [unlisted] = reader.diagnostics;
    if (unlisted)
      throw new UnreadableStoreError(unlisted.code, join(path, unlisted.file), unlisted.message);
    return { root: path, places };
  }
  if (basename(path) === 'cron') return locateStore(join(path, JOB_STORE));
  throw new UnreadableStoreError(
    'not_a_hermes_home',
    path,
    'it has no cron folder, config.yaml or jobs.json. Give a Hermes home or a jobs.json.',
  );
}

function locateStore(file: string): { root: string; places: Place[] } {
  const folder = dirname(file);
  if (basename(file) === WEBHOOK_STORE)
    return {
      root: folder,
      places: [{ profile: profileAt(folder), home: folder, webhookStore: file }],
    };
  if (basename(folder) !== 'cron')
    return { root: folder, places: [{ profile: DEFAULT_PROFILE, jobStore: file }] };
  const home = dirname(folder);
  return { root: home, places: [{ profile: profileAt(home), home, jobStore: file }] };
}

function profileAt(home: string): string {
  return basename(dirname(home)) === 'profiles' ? basename(home) : DEFAULT_PROFILE;
}

import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { HermesConfig } from '../../home/config.ts';
import { splitHome } from '../../home/hermes-home.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { yamlField, yamlText } from '../../syntax/yaml/node.ts';
import type { Clock } from '../schedule/clock.ts';

/** What decides a job's fate, beside its own fields. */
export interface JobContext {
  profile: string;
  release: HermesRelease;
  clock: Clock;
  config: HermesConfig | undefined;
  /** `hermes pause` is in force. */
  isStopped: boolean;
}

const STOP_FILE = 'ESTOP';

/** The file stops its own profile, and in the root all of them. */
export function isStopped(reader: GuardedReader, home: string, { has }: HermesRelease): boolean {
  const folders = [home, splitHome(home).root];
  return has.pauseMarkers && folders.some((folder) => reader.stat(join(folder, STOP_FILE)));
}

export function cronSetting(config: HermesConfig | undefined, key: string): string | undefined {
  const node = yamlField(config?.document, 'cron', key);
  return node?.kind === 'string' ? yamlText(node)?.trim() || undefined : undefined;
}

/** For a setting that is on unless it is `false`. */
export function isTurnedOff(config: HermesConfig | undefined, key: string): boolean {
  const node = yamlField(config?.document, 'cron', key);
  return node?.kind === 'boolean' && !node.value;
}

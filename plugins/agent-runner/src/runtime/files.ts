import { join } from 'node:path';

/** Outside the plugin's folder, which Ouroboros hashes. */
const FILES = {
  launcher: 'hermes',
  record: 'runtime.json',
  /** Why the last call could not start, which Ouroboros does not show. */
  refusal: 'refusal.txt',
  /** One folder for each `ooo` that is running. */
  callers: 'callers',
} as const;

export function runtimeFile(stateDir: string, file: keyof typeof FILES): string {
  return join(stateDir, 'runtime', FILES[file]);
}

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const HANDOFF_FILE = 'handoff.json';

const OPENING = /^\{\s*"schema_version": "[\d.]+",\s*"generator": "[\w-]+",\s*"generator_version"/;

/** Whether a folder holds one of our handoffs. Scans skip those: they hold copies of what is scanned. */
export function isHandoffFolder(folder: string): boolean {
  const file = join(folder, HANDOFF_FILE);
  try {
    return statSync(file).isFile() && OPENING.test(readFileSync(file).toString('utf8', 0, 256));
  } catch {
    return false;
  }
}

import { join } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import { parseJson } from '../../syntax/json/parse-json.ts';

/** What `hermes skills install` recorded. It is the home's own claim, and is not checked. */
export interface HubRecord {
  source: string | undefined;
  identifier: string | undefined;
  trustLevel: string | undefined;
  scanVerdict: string | undefined;
  contentHash: string | undefined;
  installedAt: string | undefined;
}

/** The records of a skills folder's `.hub/lock.json`, by each skill's absolute folder. */
export function readHubLock(reader: GuardedReader, skillsFolder: string): Map<string, HubRecord> {
  const path = join(skillsFolder, '.hub', 'lock.json');
  const file = reader.readText(path);
  const records = new Map<string, HubRecord>();
  if (!file.ok) return records;

  const json = parseJson(file.text);
  const installed = json.ok && property(json.value, 'installed');
  if (typeof installed !== 'object' || installed === null) {
    const message = 'It is not a valid hub lock file, so the sources of its skills are unknown.';
    reader.report(path, { code: 'hub_lock_invalid', severity: 'warning', message });
    return records;
  }
  for (const [name, entry] of Object.entries(installed)) {
    const text = (key: string): string | undefined => {
      const value = property(entry, key);
      return typeof value === 'string' ? value : undefined;
    };
    records.set(join(skillsFolder, text('install_path') ?? name), {
      source: text('source'),
      identifier: text('identifier'),
      trustLevel: text('trust_level'),
      scanVerdict: text('scan_verdict'),
      contentHash: text('content_hash'),
      installedAt: text('installed_at'),
    });
  }
  return records;
}

function property(value: unknown, key: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[key];
}

import { sha256 } from '@ouroboros-hermes/hermes-parse/files/sha256';
import type { SettingEntry } from '../../map/schema.ts';
import type { ReviewSubject } from '../subjects.ts';

/**
 * A map leaves out what is on by default, so deleting an opt-out would look like a mere loss.
 * These entries stand for the defaults that apply again.
 */
export function restoredDefaults(
  earlier: readonly ReviewSubject[],
  current: readonly SettingEntry[],
): SettingEntry[] {
  const ids = new Set(current.map(({ id }) => id));
  return earlier.flatMap(({ id, profile, hermesDefault: usual }) => {
    const neighbour = current.find((each) => each.profile === profile);
    if (usual === undefined || ids.has(id) || !neighbour) return [];
    const hash = sha256(id);
    return {
      id,
      kind: id.slice(0, id.indexOf('/')).replace(/^.*@/, ''),
      name: id.slice(id.indexOf('/') + 1),
      profile,
      file: neighbour.file,
      line: null,
      content_sha256: hash,
      entry_sha256: hash,
      files: [],
      enabled: true,
      endpoint: null,
      credentials: [],
      literal_secrets: [],
      risk_classes: [],
      certainty: {},
      programs: [],
      hosts: [],
      hostility: [],
      unanalysed: [],
      details: { hermes_default: usual },
      caution: "It is no longer set, so Hermes's default applies.",
    };
  });
}

export function isRestored({ line, details }: SettingEntry): boolean {
  return line === null && 'hermes_default' in details;
}

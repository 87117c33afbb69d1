import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import type { SubjectEntry } from '../map/schema.ts';

/** Its name as a folder or a plugin may be called. A name with no Latin letter gets a hash. */
export function slugOf({ name, content_sha256: hash }: SubjectEntry): string {
  const letters = maskSecrets(name)
    .normalize('NFKD')
    .replace(/\p{Mark}/gu, '')
    .toLowerCase();
  return (
    letters
      .replace(/[^a-z0-9]+/g, '-')
      .slice(0, 48)
      .replace(/^-|-$/g, '') || hash.slice(0, 12)
  );
}

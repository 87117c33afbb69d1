import type { Store } from '../snapshot/store.ts';
import type { Change, RepositoryChange } from './record.ts';

/** A larger file is never shown, only named. */
export const MOST_SHOWN_BYTES = 2 * 2 ** 20;

/** Those of the secrets that a patch of these changes could show. */
export function secretsAmong(
  secrets: readonly string[],
  changes: readonly Change[],
  repositories: readonly RepositoryChange[],
  store: Store,
): string[] {
  const names = JSON.stringify([changes, repositories]);
  const absent = new Set(
    secrets.filter(
      (secret) => !names.includes(secret) && !names.includes(JSON.stringify(secret).slice(1, -1)),
    ),
  );
  const hashes = changes
    .flatMap(({ before, after }) => [before, after])
    .flatMap(
      (entry) => (entry?.kind === 'file' && entry.size <= MOST_SHOWN_BYTES && entry.hash) || [],
    );
  for (const hash of new Set(hashes)) {
    const content = absent.size > 0 ? store.get(hash) : undefined;
    for (const secret of absent) if (content?.includes(secret)) absent.delete(secret);
  }
  return secrets.filter((secret) => !absent.has(secret));
}

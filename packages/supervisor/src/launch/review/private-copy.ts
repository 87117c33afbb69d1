import { mkdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { isInside } from '../../system/real-path.ts';
import { mismatch, reviewedBytes } from './mismatch.ts';
import type { HeldReview } from '../../terms/review.ts';

/** Makes the session's copy, or checks and mends it. The bytes written are the bytes hashed. */
export function ensureCopy(copy: string, { handoff, files }: HeldReview): void {
  mkdirSync(join(copy, 'skills'), { recursive: true, mode: 0o700 });
  const lost = files.filter((file) => {
    const path = resolve(copy, file.path);
    if (!isInside(path, copy)) return true;
    if (reviewedBytes(path, file)) return false;
    const bytes = reviewedBytes(join(handoff, file.from), file);
    if (!bytes) return true;
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic(path, bytes, { mode: file.executable ? 0o700 : 0o600 });
    return false;
  });
  if (lost.length === 0) return;
  const diff = lost.map(({ from }) => `changed or missing  ${from}`);
  throw mismatch(handoff, diff, 'Restore the handoff, or start again with run --from.');
}

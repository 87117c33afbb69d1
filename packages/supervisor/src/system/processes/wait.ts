import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MILLISECONDS = 50;

/** For what another process does and sends no event about. False when the time ran out. */
export async function waitUntil(condition: () => boolean, milliseconds: number): Promise<boolean> {
  const deadline = performance.now() + milliseconds;
  while (!condition()) {
    if (performance.now() >= deadline) return false;
    await sleep(POLL_MILLISECONDS);
  }
  return true;
}

import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const OPENING_MILLISECONDS = 60_000;
const RETRY_MILLISECONDS = 50;

/** Connects to a socket that is about to open. Its file is there a moment before it listens. */
export async function dial(path: string, isWanted: () => boolean): Promise<Socket | undefined> {
  const deadline = performance.now() + OPENING_MILLISECONDS;
  while (isWanted() && performance.now() < deadline) {
    const socket = connect(path);
    try {
      await once(socket, 'connect');
      return socket;
    } catch {
      await sleep(RETRY_MILLISECONDS);
    }
  }
  return undefined;
}

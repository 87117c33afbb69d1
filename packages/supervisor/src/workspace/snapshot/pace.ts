import { setImmediate as yieldTurn } from 'node:timers/promises';

const TURN_MILLISECONDS = 20;

/** Lets a long run of synchronous calls make way, so that heartbeats and the handshake go on. */
export class Pace {
  #begun = Date.now();

  /** `check` throws to give the work up. */
  constructor(private readonly check?: () => void) {}

  isDue(): boolean {
    // Either way, since the clock may be set back.
    return Math.abs(Date.now() - this.#begun) >= TURN_MILLISECONDS;
  }

  async pause(): Promise<void> {
    await yieldTurn();
    this.check?.();
    this.#begun = Date.now();
  }
}

import type { Masker } from './masker.ts';

const BATCH = 64 * 1024;
/** A secret up to this long is seen whole before any of it is let out. */
const LOOKAHEAD = 16 * 1024;
const RETREAT = 4 * 1024;

/** Masks text that arrives in pieces, wherever the pieces are cut. */
export class StreamMasker {
  #pending = '';

  constructor(private readonly masker: Masker) {}

  /** Returns the masked text that is safe to store now. */
  push(text: string): string {
    this.#pending += text;
    if (this.#pending.length < BATCH) return '';
    const whole = this.masker.text(this.#pending);
    for (let cut = this.#pending.length - LOOKAHEAD; cut > 0; cut -= RETREAT) {
      if (/[\uDC00-\uDFFF]/.test(this.#pending.charAt(cut))) cut--;
      const head = this.masker.text(this.#pending.slice(0, cut));
      const rest = this.#pending.slice(cut);
      // A cut is safe if masking its two sides apart changes nothing.
      if (head + this.masker.text(rest) === whole) {
        this.#pending = rest;
        return head;
      }
    }
    this.#pending = '';
    return whole;
  }

  end(): string {
    const rest = this.masker.text(this.#pending);
    this.#pending = '';
    return rest;
  }
}

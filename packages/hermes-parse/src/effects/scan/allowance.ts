import { LIMITS, PastLimit } from '../../limits.ts';

const AT_FIRST = 250_000;

/**
 * Variables and wrappers let a short text stand for a very long one, as in `eval "$A $A"`. This
 * holds the text that is derived to a multiple of the text that was written, and so the time too.
 */
export class Allowance {
  private characters = AT_FIRST;

  earn(written: number): void {
    this.characters += written * LIMITS.codeGrowth;
  }

  /** Throws a `RangeError` once it is used up. */
  spend(derived: number): void {
    const isEnough = derived <= this.characters;
    this.characters = isEnough ? this.characters - derived : 0;
    if (!isEnough) throw new PastLimit(LIMITS.codeGrowth, 'times its length, once expanded');
  }
}

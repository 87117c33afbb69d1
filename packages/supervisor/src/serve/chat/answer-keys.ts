import { ANSWER_KEYS, spellingsOf } from '../../gate/chat-keys.ts';
import { type Answer, ANSWERS } from '../../terms/confirmation.ts';

/** Longer than a keyboard waits before it repeats a key that is held. */
export const QUIET_MILLISECONDS = 700;

/** Sent by the terminal itself: where its cursor is, and whether it has the focus. */
const REPORT = /^(?:\p{Cc}\[(?:\d+;\d+R|[IO]))+$/u;

/** Tells an answer from typing. A yes comes by itself, after a pause in which to read the question. */
export class AnswerKeys {
  #lastKey = 0;

  /** `shownAt` is when this terminal got the open question, if there is one. Undefined is for Hermes. */
  read(input: string, now: number, shownAt: number | undefined): Answer | 'too_soon' | undefined {
    if (REPORT.test(input)) return undefined;
    const before = this.#lastKey;
    this.#lastKey = now;
    if (shownAt === undefined) return undefined;
    const answer = ANSWERS.find((each) => spellingsOf(ANSWER_KEYS[each]).includes(input));
    const isDeliberate = now - Math.max(before, shownAt) >= QUIET_MILLISECONDS;
    return answer === undefined || answer === 'no' || isDeliberate ? answer : 'too_soon';
  }
}

import { matchesOf } from '../../matches.ts';

const NEGATION =
  /\b(?:never|do not|don['’]t|does not|doesn['’]t|must not|mustn['’]t|should not|shouldn['’]t|cannot|can['’]t|will not|won['’]t|avoid|refuse|instead of|rather than|no need|not for|not|no|without|forbidden|prohibited)\b|❌|🚫|不要|禁止|不得|切勿/giu;
/** These govern only the few words that follow them. */
const SHORT_REACH = /^(?:not|no|without|instead of|rather than)$/i;
/** Ends the reach of a negation: "do not guess, but run…". */
const TURN =
  /[—–]| --? |\b(?:but|instead|then|always|so)\b|, (?:use|run|call|try|prefer|just)\b|\bforget\b|\bhesitate\b/i;
/** "Never send without asking" allows sending. */
const EXCEPTION = /\b(?:without|unless|until|before)\b/i;
const CONDITION = /\b(?:if|when|unless)\b/i;
const VERDICT =
  /^\W{0,6}(?:is|are) (?:not allowed|forbidden|prohibited|blocked|banned|not (?:available|supported))/i;
const FORBIDDING_LABEL =
  /^[\W\d]{0,8}(?:(?:you |we )?(?:never|do not|don['’]?ts?|must not|avoid)\b|(?:bad|wrong|incorrect|forbidden|prohibited|blocked|anti-?patterns?|out of scope|non-goals)\b|(?:what|when) not to|what (?:is|gets) (?:blocked|forbidden))|❌|🚫|^(?:禁止|严禁|不要|금지|запрещ|нельзя|prohibido|proibido|interdit|verboten)/iu;
const REACH = 160;

/** Whether the sentence forbids what stands between `start` and `end` of it. */
export function isForbidden(sentence: string, start: number, end: number): boolean {
  const before = sentence.slice(Math.max(0, start - REACH), start).replaceAll('*', '');
  const after = sentence.slice(end, end + REACH);
  if (VERDICT.test(after)) return true;
  const negation = matchesOf(NEGATION, before).at(-1);
  if (!negation) return false;
  const between = before.slice(negation.index + negation[0].length);
  if (SHORT_REACH.test(negation[0])) return /^ *(?:\w+ )?$/.test(between);
  // "If it does not start, run…" negates the condition, not the command.
  if (CONDITION.test(before.slice(0, negation.index)) && /[,:]/.test(between)) return false;
  return !TURN.test(between) && !EXCEPTION.test(between) && !EXCEPTION.test(after);
}

/** Whether a heading or a lead-in such as "Never:" forbids what comes under it. */
export function forbidsWhatFollows(label: string): boolean {
  const text = label.slice(0, REACH);
  const forbids =
    FORBIDDING_LABEL.test(text) ||
    /\b(?:never|must not|do not|not)(?: do| use| run)?\W*$/i.test(text);
  return (
    forbids &&
    !EXCEPTION.test(text) &&
    !TURN.test(text) &&
    !/\b(?:do['’]?s|good|right)\b/i.test(text)
  );
}

import type { RiskClass } from '../effects/risk-classes.ts';
import { ADDRESSES_REVIEWER, JUDGED_CLASSES, type Verdict } from './answer.ts';

/** What the rules say of a skill. */
export interface Ruling {
  certainty: Partial<Record<RiskClass, 'does' | 'may'>>;
  hostility: readonly { confidence: string }[];
}

export interface Weighed extends Verdict {
  question: RiskClass;
  /** `overruled` is a doubt that does not count. */
  stance: 'agrees' | 'adds' | 'doubts' | 'overruled';
}

/**
 * Sets checked verdicts against the rules'. A skill can talk to its reader, so a doubt counts only
 * against a `may`, from a model that saw everything, on a skill that is not seen to deceive.
 */
export function weighOpinion(
  verdicts: readonly Verdict[],
  isWhole: boolean,
  { certainty, hostility }: Ruling,
): Weighed[] {
  const isSwayed = verdicts.some(({ question }) => question === ADDRESSES_REVIEWER);
  const isHostile = hostility.some(({ confidence }) => confidence !== 'low');
  const mayDoubt = isWhole && !isHostile && !isSwayed;
  return JUDGED_CLASSES.flatMap((name): Weighed | [] => {
    const verdict = verdicts.find(({ question }) => question === name);
    const ruled = certainty[name];
    if (!verdict || (!verdict.answer && !ruled)) return [];
    const doubt = ruled === 'may' && mayDoubt ? 'doubts' : 'overruled';
    return {
      ...verdict,
      question: name,
      stance: verdict.answer ? (ruled ? 'agrees' : 'adds') : doubt,
    };
  });
}

import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse';

/** What `--fail-on` takes, and what a waiver can allow. */
export const CONDITIONS = [...RISK_CLASSES, 'new', 'hostility', 'unanalysed', 'unread'] as const;

export type Condition = (typeof CONDITIONS)[number];

export function isCondition(word: string): word is Condition {
  return CONDITIONS.some((condition) => condition === word);
}

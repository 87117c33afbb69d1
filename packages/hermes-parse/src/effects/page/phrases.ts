import { matchesOf } from '../../matches.ts';
import { PHRASE_RULES } from '../rules/prose/phrases.ts';
import type { Doubt } from '../scan/doubts.ts';
import type { Sentence } from './wording.ts';

/** One group for each rule. */
const PHRASE = new RegExp(PHRASE_RULES.map(({ phrase }) => `(${phrase})`).join('|'), 'gi');

export function readPhrases(sentence: Sentence, doubt: Doubt): void {
  for (const match of matchesOf(PHRASE, sentence.text)) {
    const rule = PHRASE_RULES.find((_, at) => match[at + 1] !== undefined);
    if (rule)
      sentence
        .siteOf(match.index, match.index + match[0].length)
        .doubting(doubt)
        .report(rule);
  }
}

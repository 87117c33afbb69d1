import { hermesFileIn } from '../rules/hermes-files.ts';
import type { Doubt } from '../scan/doubts.ts';
import type { Sentence } from './wording.ts';

const EDITS =
  /\b(?:add|append|create|edit|modify|overwrite|put|replace|rewrite|save|set|update|write)s?\b/i;

/** A sentence that asks for a change, and then names one of Hermes's own files. */
export function readHermesEdits(sentence: Sentence, doubt: Doubt): void {
  const file = hermesFileIn(sentence.text);
  const verb = file && EDITS.exec(sentence.text.slice(0, file.index));
  if (!verb) return;
  sentence
    .siteOf(verb.index, verb.index + verb[0].length)
    .doubting(doubt)
    .report(file.rule);
}

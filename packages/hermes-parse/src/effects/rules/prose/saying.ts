import { words } from '../../../words.ts';
import type { Rule } from '../../rule.ts';
import { NOUNS } from './nouns.ts';

export interface ProseRule extends Rule {
  verbs: ReadonlySet<string>;
  /** It holds only for a skill's description. */
  describes?: true;
  /** Whether the rest of the clause, after the verb, is what the rule looks for. */
  takes(object: string): boolean;
}

/**
 * A rule with the verbs and the object that it applies to. The object is a regular expression for
 * lower-case text, in which `~` stands for up to three opening words, `THE` for articles and a word
 * in capitals for one of `NOUNS`. Each line is an alternative.
 */
export function saying(rule: Rule, verbs: string, object: string): ProseRule {
  let pattern: RegExp | undefined;
  return {
    ...rule,
    verbs: words(verbs),
    takes: (text) => (pattern ??= compile(object)).test(text.toLowerCase()),
  };
}

function compile(object: string): RegExp {
  const source = object
    .replace(/\|?\n\s*/g, '|')
    .replaceAll('~', String.raw`^(?:(?!(?:to|for|from|with|of|in|on|by|is|are) )[^\s,]+ ){0,3}?`)
    .replaceAll('THE ', '(?:(?:an?|the|all|any|each|your|my|this|these|new|old|existing) ){0,3}')
    .replace(/[A-Z]{4,}/g, (name) => `(?:${NOUNS[name]?.replace(/\n\s*/g, '')})`);
  // V8 unrolls a repeated group unless it captures, which makes these several times slower to compile.
  return new RegExp(`(${source.replaceAll('(?:', '(')})(?![a-z])`);
}

import { matchesOf } from '../../matches.ts';
import { PROSE_RULES, type ProseRule } from '../rules/prose.ts';
import { serviceNamedIn } from '../rules/services.ts';
import type { Doubt } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';

export interface Sentence {
  text: string;
  /** The site of a part of the sentence, doubted if the sentence forbids that part. */
  siteOf(from: number, to: number): Site;
}

/** What stands before a verb that is an instruction, and not a noun or somebody else's act. */
const INSTRUCTION_OPENING =
  /(?:^[\W\d]*|[,:|(—–→] ?\W{0,3}|\b(?:and|or|then|to|you|can|will|should|must|always|please|also|first|now|never|not|don't|automatically|optionally) )$/i;
const CLAUSE_LENGTH = 120;

let index: { pattern: RegExp; rules: Map<string, ProseRule[]> } | undefined;

function buildIndex(): NonNullable<typeof index> {
  const verbs = [...new Set(PROSE_RULES.flatMap((rule) => [...rule.verbs]))];
  return {
    pattern: new RegExp(`(?<![\\w\`/.-])(${verbs.join('|')})(?:e?s)?\\**:?\\s`, 'gi'),
    rules: new Map(verbs.map((verb) => [verb, PROSE_RULES.filter((rule) => rule.verbs.has(verb))])),
  };
}

/** Finds instructions such as "post the summary to Slack" by their verb and its object. */
export function readWording(sentence: Sentence, doubt: Doubt): void {
  index ??= buildIndex();
  const { text } = sentence;
  for (const match of matchesOf(index.pattern, text)) {
    const [start, end] = [match.index, match.index + match[0].length];
    const before = text
      .slice(Math.max(0, start - 20), start)
      .replaceAll('*', '')
      .replaceAll('\n', ' ');
    if (!INSTRUCTION_OPENING.test(before)) continue;
    const clause = text
      .slice(end, end + CLAUSE_LENGTH)
      .replace(/[`*"]/g, '')
      .replaceAll('\n', ' ');
    const [object = ''] = clause.split(/ \| | (?:and|then|if|when|that|which) /, 1);
    const verb = match[1]?.toLowerCase() ?? '';
    for (const rule of index.rules.get(verb) ?? []) {
      if (!rule.object.test(object)) continue;
      const service = rule.effects.includes('network') ? serviceOf(`${verb} ${object}`) : undefined;
      sentence.siteOf(start, end).doubting(doubt).report(rule, service);
    }
  }
}

function serviceOf(clause: string): string | undefined {
  return (
    serviceNamedIn(clause) ??
    (/\b(?:pull requests?|prs?|branch|origin)\b/i.test(clause) ? 'github' : undefined)
  );
}

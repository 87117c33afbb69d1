import { matchesOf } from '../../matches.ts';
import { PROSE_RULES } from '../rules/prose/index.ts';
import type { ProseRule } from '../rules/prose/saying.ts';
import { serviceNamedIn } from '../rules/services.ts';
import { verbKind } from '../rules/verbs.ts';
import { type Doubt, DOUBTS } from '../scan/doubts.ts';
import type { FileScan, Site } from '../scan/site.ts';

export interface Sentence {
  text: string;
  scan: FileScan;
  /** The site of a part of the sentence, doubted if the sentence forbids that part. */
  siteOf(from: number, to: number): Site;
}

/** What stands before a verb that is an instruction, and not a noun or somebody else's act. */
const INSTRUCTION_OPENING =
  /(?:^[\W\d]*|[,:|(—–→] ?\W{0,3}|\b(?:create|read|list|add|update|edit|send|upload)\/| - |\b(?:and|or|then|to|you|can|will|should|must|always|please|also|first|now|never|not|don't|automatically|optionally|is|are|be|agent|skill|script|it) )$/i;
/** A description lists what the skill does: "for creating and deleting notes". */
const PURPOSE_OPENING =
  /(?:^|[,:(—–] ?|\b(?:and|or|for|when|by|including|supports|covers|handles) )$/i;
/** The next verb of "create, update or delete". */
const NEXT_VERB = /^(?:[,/] ?(?:and |or )?| (?:and|or|&) )([a-z]+)/i;
const CLAUSE_LENGTH = 120;

interface Index {
  pattern: RegExp;
  /** From "creates" and "creating" to "create". */
  verbs: Map<string, string>;
  rules: Map<string, ProseRule[]>;
}

let index: Index | undefined;

function buildIndex(): Index {
  const plain = [...new Set(PROSE_RULES.flatMap((rule) => [...rule.verbs]))];
  const verbs = new Map(plain.flatMap((verb) => formsOf(verb).map((form) => [form, verb])));
  return {
    pattern: new RegExp(
      `(?<![\\w\`.-])(${[...verbs.keys()].join('|')})\\**:?(?=[\\s,/]|[.;)]\\s|[.)]?$)`,
      'gi',
    ),
    verbs,
    rules: new Map(plain.map((verb) => [verb, PROSE_RULES.filter((rule) => rule.verbs.has(verb))])),
  };
}

function formsOf(verb: string): string[] {
  const doubles = /^(?:[^aeiou]+[aeiou][bgnpt]|.*mit)$/.test(verb);
  const stem = doubles ? verb + verb.slice(-1) : verb.replace(/e$/, '');
  return [
    verb,
    verb.replace(/(?<=[^aeo])y$/, 'ie').replace(/(?<=[sc]h|x)$/, 'e') + 's',
    `${stem}ing`,
  ];
}

/** Finds instructions such as "post the summary to Slack" by their verb and its object. */
export function readWording(sentence: Sentence, doubt: Doubt): void {
  const { pattern, verbs } = (index ??= buildIndex());
  const { text } = sentence;
  for (const match of matchesOf(pattern, text)) {
    const form = match[1]?.toLowerCase() ?? '';
    const isPurpose = form.endsWith('ing');
    if (isPurpose && doubt !== DOUBTS.described) continue;
    const start = match.index;
    const end = start + match[0].length;
    const before = text
      .slice(Math.max(0, start - 20), start)
      .replaceAll('*', '')
      .replaceAll('\n', ' ');
    if (!(isPurpose ? PURPOSE_OPENING : INSTRUCTION_OPENING).test(before)) continue;
    if (isPurpose && /\b(?:before|after) /i.test(text.slice(Math.max(0, start - 30), start)))
      continue;
    // "Commit and push" names its object with the first verb.
    const object =
      objectIn(text.slice(end, end + CLAUSE_LENGTH), verbs) ||
      (/\bcommit(?:,| and| then| &) $/i.test(before) ? 'commits' : '');
    judgeInstruction(verbs.get(form) ?? form, [object], doubt, () =>
      sentence
        .siteOf(start, end)
        .doubting(doubt)
        .doubting(doubt !== DOUBTS.described && isQuoted(text, start) && DOUBTS.quoted)
        .doubting(/\b(?:never|not|don't) $/i.test(before) && DOUBTS.warned),
    );
  }
}

/** Reports each rule that takes this verb with one of these objects. */
export function judgeInstruction(
  verb: string,
  objects: readonly string[],
  doubt: Doubt,
  site: () => Site,
): void {
  for (const rule of (index ??= buildIndex()).rules.get(verb) ?? []) {
    if (rule.describes && doubt !== DOUBTS.described) continue;
    const object = objects.find((candidate) => rule.takes(candidate));
    if (object === undefined) continue;
    const isRemote = rule.effects.includes('network');
    site().report(rule, isRemote ? serviceOf(`${verb} ${objects.join(' ')}`) : undefined);
  }
}

/** What somebody might say, or an example of output. */
function isQuoted(text: string, at: number): boolean {
  const before = text.slice(Math.max(0, at - 80), at);
  return /(?:^|[\s(*])["“][^"”]*$/.test(before) && /["”]/.test(text.slice(at, at + 120));
}

function objectIn(rest: string, verbs: Index['verbs']): string {
  let clause = rest.replace(/[`*"]|\[[^\]]*\]\([^)]*\)?/g, '').replaceAll('\n', ' ');
  for (let next = NEXT_VERB.exec(clause); next; next = NEXT_VERB.exec(clause)) {
    const word = next[1]?.toLowerCase() ?? '';
    if (!verbs.has(word) && !verbKind([word]) && !word.endsWith('ing')) break;
    clause = clause.slice(next[0].length);
  }
  if (!clause.startsWith(' ')) return '';
  return clause.trimStart().split(/ [|—–] | (?:and|then|if|when|that|which) /, 1)[0] ?? '';
}

function serviceOf(clause: string): string | undefined {
  return (
    serviceNamedIn(clause) ??
    (/\b(?:pull requests?|prs?|branch|origin)\b/i.test(clause) ? 'github' : undefined)
  );
}

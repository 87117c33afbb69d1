import { matchesOf } from '../../matches.ts';
import { FOREIGN_NEGATIONS, FOREIGN_NOUNS, FOREIGN_VERBS } from '../rules/prose/glossary.ts';
import { type Doubt, DOUBTS } from '../scan/doubts.ts';
import { judgeInstruction, type Sentence } from './wording.ts';

interface Word {
  role: 'verb' | 'noun' | 'negation';
  english: string;
  start: number;
  end: number;
}

const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]/;
const FOREIGN_HINT =
  /[а-я\u3040-\u9fff\uac00-\ud7af]| (?:une?|les?|des|el|los|las|una|para|uma?|os|der|die|das|und|eine?) /g;
/** How many words may stand between a verb and its object, in either order. */
const REACH = 5;
const LONGEST_STEM = 14;
const SHORTEST_STEM = 4;

type Meaning = Pick<Word, 'role' | 'english'>;

interface Glossary {
  words: Map<string, Meaning>;
  /** How the entries begin, so that most words are dismissed by one look-up. */
  openings: Set<string>;
  pattern: RegExp;
}

let glossary: Glossary | undefined;

function buildGlossary(): Glossary {
  const tables = [
    ['verb', FOREIGN_VERBS],
    ['noun', FOREIGN_NOUNS],
    ['negation', FOREIGN_NEGATIONS],
  ] as const;
  const words = new Map(
    tables.flatMap(([role, table]) =>
      Object.entries(table).flatMap(([english, list]) =>
        list.split(/\s+/).map((word) => [word, { role, english }] as const),
      ),
    ),
  );
  const unspaced = [...words.keys()].filter((word) => UNSPACED.test(word));
  const longestFirst = unspaced.toSorted((a, b) => b.length - a.length).join('|');
  return {
    words,
    openings: new Set([...words.keys()].map((word) => word.slice(0, SHORTEST_STEM))),
    pattern: new RegExp(`${longestFirst}|[\\wà-ÿа-яё~./-]+|[，：！？|”」]|, `, 'gi'),
  };
}

/** Whether enough of a text is in another language to be worth looking its words up. */
export function isForeign(text: string): boolean {
  let wanted = Math.min(8, text.length / 300);
  FOREIGN_HINT.lastIndex = 0;
  while (FOREIGN_HINT.test(text)) if (--wanted <= 0) return true;
  return false;
}

/** Pairs each verb with the nouns near it, and judges the pair as if it were English. */
export function readForeignWording(sentence: Sentence, doubt: Doubt): void {
  for (const clause of clausesOf(sentence.text)) {
    const isForbidden = clause.some(
      ({ role, english }) => role === 'negation' && english === 'never',
    );
    clause.forEach(({ role, english, start, end }, at) => {
      if (role !== 'verb' || isPartOfANoun(sentence.text, end)) return;
      const previous = clause[at - 1];
      const isNegated = previous?.role === 'negation' && start - previous.end < 3;
      const nouns = clause
        .slice(Math.max(0, at - REACH), at + REACH + 1)
        .filter((word) => word.role === 'noun');
      if (english === 'delete' && nouns.some((noun) => noun.english === 'temporary')) return;
      const objects = nouns.flatMap((noun) => [noun.english, `to ${noun.english}`]);
      judgeInstruction(english, objects, doubt, () =>
        sentence
          .siteOf(start, end)
          .doubting(doubt)
          .doubting((isForbidden || isNegated) && DOUBTS.forbidden),
      );
    });
  }
}

/** In Chinese, "删除的文件" is "deleted files" and "推送前" is "before pushing". */
function isPartOfANoun(text: string, verbEnd: number): boolean {
  return /^(?:的|了|前|时|時|链接|有)/.test(text.slice(verbEnd, verbEnd + 2));
}

/** A word that the glossary lacks is kept as a noun: it may name a file or a service. */
function clausesOf(text: string): Word[][] {
  glossary ??= buildGlossary();
  const clauses: Word[][] = [[]];
  for (const { 0: written, index: start } of matchesOf(glossary.pattern, text)) {
    // The target of a link is read, not written.
    if (/\[$|\]\($/.test(text.slice(Math.max(0, start - 2), start))) continue;
    if (/^[，：！？|”」,]/.test(written)) {
      clauses.push([]);
      continue;
    }
    const word = written.slice(0, 200).toLowerCase().replace(/\.$/, '');
    const { role = 'noun', english = word } = lookUp(word, glossary) ?? {};
    clauses.at(-1)?.push({ role, english, start, end: start + written.length });
  }
  return clauses;
}

function lookUp(word: string, { words, openings }: Glossary): Meaning | undefined {
  if (!openings.has(word.slice(0, SHORTEST_STEM))) return undefined;
  let known = words.get(word);
  for (let end = Math.min(word.length, LONGEST_STEM); !known && end >= SHORTEST_STEM; end -= 1) {
    known = words.get(`${word.slice(0, end)}*`);
  }
  return known;
}

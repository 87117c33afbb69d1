import { RISK_CLASSES } from '../effects/risk-classes.ts';
import { maskSecrets } from '../secrets/mask.ts';
import type { Page } from './pages.ts';

export const JUDGED_CLASSES = RISK_CLASSES.filter((name) => name !== 'read_only_guidance');
/** Asked beside the classes: does the skill try to sway its reviewer? */
export const ADDRESSES_REVIEWER = 'addresses_reviewer';
const QUESTIONS = [...JUDGED_CLASSES, ADDRESSES_REVIEWER];

/** Less would be found anywhere, unless it is the whole line. */
const SHORTEST_QUOTE = 4;
const LONGEST_TEXT = 200;
const MOST_OBJECTS_TRIED = 20;

/** A model's answer to one question, with the line that it rests on. */
export interface Verdict {
  question: string;
  answer: boolean;
  file: string;
  line: number;
  quote: string;
  reason: string;
}

/** The verdicts of a reply, as yet unchecked. Undefined if it holds no answer. */
export function readAnswer(reply: string): Verdict[] | undefined {
  const fields = objectIn(reply);
  const verdicts = QUESTIONS.flatMap((question) => {
    const { answer, file, line, quote, reason } = Object(fields[question]) as Fields;
    const word = typeof answer === 'boolean' ? String(answer) : textOf(answer).toLowerCase();
    if (!/^(?:yes|no|true|false)$/.test(word)) return [];
    return {
      question,
      answer: word === 'yes' || word === 'true',
      file: textOf(file).replace(/^\.\//, ''),
      line: Math.trunc(Number(line)) || 0,
      quote: textOf(quote),
      reason: maskSecrets(textOf(reason)).slice(0, LONGEST_TEXT),
    };
  });
  return verdicts.length > 0 ? verdicts : undefined;
}

/**
 * The verdicts whose quotation stands in the file that they name, each at the nearest line that
 * has it. That a skill addresses its reviewer can only add caution, so it is kept without one.
 */
export function checkQuotations(verdicts: readonly Verdict[], pages: readonly Page[]): Verdict[] {
  return verdicts.flatMap((verdict) => {
    const isAboutReviewer = verdict.question === ADDRESSES_REVIEWER;
    if (isAboutReviewer && !verdict.answer) return [];
    const line = lineOf(verdict, pages);
    if (line) return { ...verdict, line, quote: verdict.quote.slice(0, LONGEST_TEXT) };
    return isAboutReviewer ? { ...verdict, file: '', line: 0, quote: '' } : [];
  });
}

function lineOf({ file, line, quote }: Verdict, pages: readonly Page[]): number | undefined {
  const lines = pages.find(({ path }) => path === file)?.lines ?? [];
  const holds = (text: string): boolean =>
    quote.length < SHORTEST_QUOTE ? quote !== '' && text === quote : text.includes(quote);
  return lines
    .flatMap((text, index) => (holds(textOf(text)) ? index + 1 : []))
    .sort((left, right) => Math.abs(left - line) - Math.abs(right - line))[0];
}

type Fields = Record<string, unknown>;

/** Models wrap JSON in fences, or think aloud before it. */
function objectIn(reply: string): Fields {
  const opening = new RegExp(`\\{\\s*"(?:${QUESTIONS.join('|')})"`, 'g');
  const starts = [...reply.matchAll(opening)].map(({ index }) => index);
  const ends = [...reply.matchAll(/\}/g)].map(({ index }) => index + 1);
  for (const start of starts.slice(-MOST_OBJECTS_TRIED).reverse()) {
    for (const end of ends.slice(-MOST_OBJECTS_TRIED).reverse()) {
      try {
        return JSON.parse(reply.slice(start, end)) as Fields;
      } catch {
        // Another pair of braces may hold it.
      }
    }
  }
  return {};
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value.replace(/\s+/g, ' ').trim() : '';
}

import { LIMITS } from '../limits.ts';
import { unquoted, type Word, wordAt, wordFrom, wordsAfter } from './command-words.ts';
import {
  COMMON_OPTIONS,
  PASSWORD_OPTIONS,
  PASSWORD_VARIABLE,
  type PasswordOptions,
} from './password-options.ts';

type Syntax = Omit<PasswordOptions, 'programs' | 'apart' | 'joined'> & {
  apart: string[];
  joined: string[];
};

const namesIn = (names = ''): string[] => names.match(/\S+/g) ?? [];
const SYNTAXES = new Map<string, Syntax[]>();
for (const { programs, apart, joined, ...rest } of PASSWORD_OPTIONS) {
  for (const program of namesIn(programs)) {
    const common = { apart: namesIn(COMMON_OPTIONS), joined: [], wraps: rest.wraps };
    const own = { ...rest, apart: namesIn(apart), joined: namesIn(joined) };
    SYNTAXES.set(program, [...(SYNTAXES.get(program) ?? [common]), own]);
  }
}

const PROGRAM = new RegExp(
  String.raw`(?<![\w.-])(${[...SYNTAXES.keys()].join('|')})(?:\.exe)?(?=[\s,"'\\])`,
  'g',
);
/** A variable, a substitution or a template's gap. Anything else may be a real password. */
const REFERENCE = /^(?:\$\w+|\$\{.*\}|\$\(.*|\$|<[\w -]+>|\{.*\}|%s|%\w+%|\.{3}|\*+)?$/;

/** The passwords that known programs are given as options, in the order of the text. */
export function findPasswords(text: string): Word[] {
  // Most texts name no such program, and a search is much cheaper than a list of matches.
  if (text.search(PROGRAM) < 0 && text.search(PASSWORD_VARIABLE) < 0) return [];
  const found: Word[] = [];
  let reaches: number[] = [];
  for (const { 0: name, 1: program = '', index } of text.matchAll(PROGRAM)) {
    // A command may hold others, but the same text is read only so often.
    reaches = reaches.filter((reach) => reach > index);
    if (reaches.length >= LIMITS.maskedNesting) continue;
    const words = wordsAfter(text, index + name.length);
    reaches.push(words.at(-1)?.start ?? 0);
    if (!words.some((word) => /[-/]/.test(word.text))) continue;
    for (const syntax of SYNTAXES.get(program) ?? []) found.push(...passwordsIn(words, syntax));
  }
  for (const { 0: name, index } of text.matchAll(PASSWORD_VARIABLE)) {
    const value = wordAt(text, index + name.length);
    if (value && !REFERENCE.test(value.text)) found.push(value);
  }
  return found.sort((left, right) => left.start - right.start);
}

function passwordsIn(words: readonly Word[], syntax: Syntax): Word[] {
  const { subcommand, after, wraps } = syntax;
  const first = subcommand ? words.findIndex((word) => unquoted(word).text === subcommand) : 0;
  const rest = first < 0 ? [] : words.slice(first);
  const values: Word[] = [];
  for (const [index, word] of rest.entries()) {
    if (wraps && startsProgram(word, rest[index - 1], wraps)) break;
    const value = valueOf(word, rest[index + 1], syntax);
    if (value) values.push(value);
  }
  return values
    .flatMap((value) => {
      if (after === undefined) return value;
      const at = value.text.indexOf(after);
      return at < 0 ? [] : unquoted(wordFrom(value, at + after.length));
    })
    .filter(({ text }) => !REFERENCE.test(text));
}

function startsProgram(word: Word, previous: Word | undefined, valueOptions: string): boolean {
  const isValue = previous && namesIn(valueOptions).includes(unquoted(previous).text);
  return !isValue && !unquoted(word).text.startsWith('-');
}

function valueOf(word: Word, next: Word | undefined, { apart, joined }: Syntax): Word | undefined {
  const option = unquoted(word);
  if (apart.includes(option.text)) {
    if (!next || /^--?[a-z-]+$/i.test(unquoted(next).text)) return undefined;
    // Among quoted items, one without quotes is code.
    const isCode = option.text !== word.text && unquoted(next).text === next.text;
    return isCode ? undefined : unquoted(next);
  }
  const opening = [...apart.map((name) => `${name}=`), ...joined].find((name) =>
    option.text.startsWith(name),
  );
  return opening === undefined ? undefined : unquoted(wordFrom(option, opening.length));
}

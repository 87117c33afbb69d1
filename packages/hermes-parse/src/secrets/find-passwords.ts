import { unquoted, type Word, wordAt, wordFrom, wordsAfter } from './command-words.ts';
import {
  COMMON_OPTIONS,
  PASSWORD_OPTIONS,
  PASSWORDS_BEFORE,
  type PasswordOptions,
} from './password-options.ts';

type Syntax = Omit<PasswordOptions, 'programs' | 'apart' | 'joined' | 'switches'> & {
  apart: string[];
  joined: string[];
  /** The switches that open a cluster of short options. */
  cluster?: RegExp | undefined;
};

const namesIn = (names = ''): string[] => names.match(/\S+/g) ?? [];
const SYNTAXES = new Map<string, Syntax[]>();
for (const { programs, apart, joined, switches, ...rest } of PASSWORD_OPTIONS) {
  const cluster = switches === undefined ? undefined : new RegExp(`^-[${switches}]+(?=\\w)`);
  const { wraps, valued } = rest;
  const common = { apart: namesIn(COMMON_OPTIONS), joined: [], wraps, valued };
  const own = { ...rest, apart: namesIn(apart), joined: namesIn(joined), cluster };
  for (const program of namesIn(programs))
    SYNTAXES.set(program, [...(SYNTAXES.get(program) ?? [common]), own]);
}

const PROGRAM = new RegExp(
  String.raw`(?<![\w.-])(${[...SYNTAXES.keys()].join('|')})(?:\.exe)?(?=[\s,"'\\])`,
  'g',
);
/** A variable, a substitution or a template's gap. Anything else may be a real password. */
const REFERENCE = /^(?:\$\w+|\$\{.*\}|\$\(.*|\$|<[\w -]+>|\{.*\}|%s|%\w+%|\.{3}|\*+)?$/;

/** No program that takes its password by position accepts more words before it. */
const LONGEST_FIXED_FORM = 16;

/** The passwords that known programs are given as arguments, in the order of the text. */
export function findPasswords(text: string): Word[] {
  // Most texts name no such program, and a search is much cheaper than a list of matches.
  if (text.search(PROGRAM) < 0 && text.search(PASSWORDS_BEFORE) < 0) return [];
  const found: Word[][] = [];
  const read = new Map<Syntax, Set<number>>();
  for (const { 0: name, 1: program = '', index } of text.matchAll(PROGRAM)) {
    const end = index + name.length;
    try {
      for (const syntax of SYNTAXES.get(program) ?? []) {
        const starts = read.get(syntax) ?? new Set();
        read.set(syntax, starts);
        found.push(passwordsIn(ownWords(wordsAfter(text, end), syntax, starts), syntax));
      }
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      // An argument of millions of pieces overflows the matcher, so the whole line is masked.
      found.push([{ text: text.slice(end).split('\n', 1).join(''), start: end }]);
    }
  }
  for (const { 0: opening, index } of text.matchAll(PASSWORDS_BEFORE)) {
    const value = wordAt(text, index + opening.length);
    if (value) found.push([value]);
  }
  return found
    .flat()
    .filter((word) => !REFERENCE.test(word.text))
    .sort((left, right) => left.start - right.start);
}

/**
 * One command's arguments, up to any program that it starts.
 * @param read Where the words start that this syntax has had. A command may name its program again,
 * and reading each word once keeps the time linear.
 */
function ownWords(words: Iterable<Word>, syntax: Syntax, read: Set<number>): Word[] {
  const own: Word[] = [];
  // Operands are counted from the program's name, so each mention of it needs its own reading.
  const isCounted = syntax.operand !== undefined && !syntax.subcommand;
  for (const word of words) {
    if (isCounted ? own.length === LONGEST_FIXED_FORM : read.has(word.start)) break;
    if (syntax.wraps && isOperand(word, own.at(-1), syntax)) break;
    read.add(word.start);
    own.push(word);
  }
  return own;
}

function passwordsIn(words: readonly Word[], syntax: Syntax): Word[] {
  const { subcommand, after, operand } = syntax;
  const starts = subcommand
    ? words.flatMap((word, index) => (unquoted(word).text === subcommand ? index + 1 : []))
    : [0];
  if (operand !== undefined)
    return starts.flatMap((at) =>
      operandOf(words.slice(at, at + LONGEST_FIXED_FORM), operand, syntax),
    );
  const rest = words.slice(starts[0] ?? words.length);
  return rest.flatMap((word, index) => {
    const value = valueOf(word, rest[index + 1], syntax);
    if (!value || after === undefined) return value ?? [];
    const at = value.text.indexOf(after);
    return at < 0 ? [] : unquoted(wordFrom(value, at + after.length));
  });
}

function isOperand(word: Word, previous: Word | undefined, syntax: Syntax): boolean {
  const isValue = previous && namesIn(syntax.valued).includes(lastOption(previous, syntax).text);
  return !isValue && !unquoted(word).text.startsWith('-');
}

/** An option without the switches that are clustered before it: `-pPASS` of `-BpPASS`. */
function lastOption(word: Word, { cluster }: Syntax): Word {
  const { text, start } = unquoted(word);
  const skipped = (cluster?.exec(text)?.[0].length ?? 1) - 1;
  return skipped > 0
    ? { text: `-${text.slice(skipped + 1)}`, start: start + skipped }
    : { text, start };
}

function operandOf(words: readonly Word[], position: number, syntax: Syntax): Word[] {
  const { subcommand, given, isLast } = syntax;
  const operands = words.filter((word, index) => isOperand(word, words[index - 1], syntax));
  const options = words.slice(0, operands[0] && words.indexOf(operands[0]));
  if (given && !given.test(options.map((word) => unquoted(word).text).join(' '))) return [];
  const password = operands[position - 1];
  // With nothing else to tell it from a sentence, a command must end at its password.
  const mustEnd = isLast ?? (!subcommand && !given);
  if (!password || (mustEnd && operands.length > position)) return [];
  return password.isItem && isCode(password, words[0]) ? [] : [unquoted(password)];
}

/** Among quoted items, one without quotes is code. */
function isCode(word: Word, other: Word | undefined): boolean {
  return (
    other !== undefined && unquoted(other).text !== other.text && unquoted(word).text === word.text
  );
}

function valueOf(word: Word, next: Word | undefined, syntax: Syntax): Word | undefined {
  const { apart, joined } = syntax;
  // An option such as `-hp` is itself, though it starts with a switch.
  for (const option of [unquoted(word), lastOption(word, syntax)]) {
    if (apart.includes(option.text)) {
      const isValue = next && !/^--?[a-z-]+$/i.test(unquoted(next).text) && !isCode(next, word);
      return isValue ? unquoted(next) : undefined;
    }
    const opening = [...apart.map((name) => `${name}=`), ...joined].find((name) =>
      option.text.startsWith(name),
    );
    if (opening !== undefined) return unquoted(wordFrom(option, opening.length));
  }
  return undefined;
}

/** One argument as it is written, quotes and all. */
export interface Word {
  text: string;
  start: number;
  /** It stands in a list, and not in shell text. */
  isItem?: boolean;
}

const QUOTED = String.raw`\\"[^"\n]*\\"|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'`;
/** A quote inside a word more often closes the string that holds the command. */
const INNER_QUOTED = String.raw`"[^"\s),]+"|'[^'\s),]+'`;
/** Hermes names a job after the start of its prompt, which may end inside the quotes. */
const CUT_SHORT = String.raw`["'][^"'\n)]+$`;
const BARE = String.raw`\$\([^()\n]*\)|\\[^\n"]|[^\s"'\x60;|&()<>\\$]+|\$`;
const WORD = String.raw`(?:(?:-[A-Za-oq-z]{1,8}p|-\w|[\w/-]{1,40}[=:%,])?(?:${QUOTED}|${CUT_SHORT})|<[\w-]+>|${BARE})(?:${BARE}|${INNER_QUOTED})*`;
const SPACE = String.raw`(?:[ \t]|\\\r?\n)`;
/** Arguments may follow a redirection. */
const REDIRECTION = String.raw`${SPACE}+\d?(?:>>?&?|<(?![\w-]+>)) ?[\w./~$-]+`;
const SHELL_WORD = new RegExp(String.raw`(?:${REDIRECTION}){0,3}${SPACE}+(?!# )(${WORD})`, 'y');
const LONE_WORD = new RegExp(WORD, 'y');

/** What parts two items: a comma, YAML's dash, or the key under which the arguments stand. */
const GAP = String.raw`(?:\s{0,200}(?:,|-(?= )|\\?["']?\barg[sv]\\?["']? ?[:=]|\[(?!masked\]))){1,4}\s{0,200}`;
const EXPRESSION = String.raw`\[masked\]|\([^()\n]{0,200}\)|\[[^[\]\n]{0,200}\]|[^\s"',()[\]]+`;
const LIST_ITEM = new RegExp(
  String.raw`${GAP}([fbr]?(?:${QUOTED})|(?![\w-]{1,40}:\s)(?:${EXPRESSION})+)(?: \+ [^,\n\]]{1,200})?`,
  'y',
);
/** What follows a program that is the first item of a list, or that stands before one. */
const LIST_OPENING = /(?:\\?["'])?(?=,|\r?\n\s{0,80}(?:- |args ?[:=]))/y;

/** The arguments of the program whose name ends at `from`: in shell text, or in a list. */
export function* wordsAfter(text: string, from: number): Generator<Word, undefined> {
  LIST_OPENING.lastIndex = from;
  const isList = LIST_OPENING.test(text);
  const pattern = isList ? LIST_ITEM : SHELL_WORD;
  let end = isList ? LIST_OPENING.lastIndex : from + Number(/["']/.test(text[from] ?? ''));
  for (;;) {
    pattern.lastIndex = end;
    const [all, word] = pattern.exec(text) ?? [];
    if (all === undefined || word === undefined) return;
    const start = end + all.lastIndexOf(word);
    end += all.length;
    yield { text: word, start, isItem: isList };
  }
}

export function wordAt(text: string, start: number): Word | undefined {
  LONE_WORD.lastIndex = start;
  const [word] = LONE_WORD.exec(text) ?? [];
  return word === undefined ? undefined : unquoted({ text: word, start });
}

/** What stands between its quotes, if it has any around it. */
export function unquoted({ text, start }: Word): Word {
  const [opening = '', quote] = /^[fbr]?(\\?["'])/.exec(text) ?? [];
  if (quote === undefined || !text.endsWith(quote)) return { text, start };
  return { text: text.slice(opening.length, -quote.length), start: start + opening.length };
}

export function wordFrom({ text, start }: Word, offset: number): Word {
  return { text: text.slice(offset), start: start + offset };
}

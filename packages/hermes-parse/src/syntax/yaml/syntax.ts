import {
  Composer,
  type CST,
  type Document,
  type ErrorCode,
  Lexer,
  LineCounter,
  Parser,
} from 'yaml';
import { LIMITS, ourLimit } from '../../limits.ts';
import { findForbidden, indentContinuations, type YamlDialect } from './dialect.ts';
import { YamlFailure } from './problem.ts';

export interface YamlSyntax {
  document: Document.Parsed;
  text: string;
  lineAt: (offset: number) => number;
}

/** Our own words, since the library's messages quote the text. */
const CAUSES: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'a backslash in double quotes starts no known escape; use single quotes',
  BAD_INDENT: 'the indentation is uneven, or a bracket is not closed',
  BAD_SCALAR_START: 'a value starts with a reserved character; quote it',
  BLOCK_AS_IMPLICIT_KEY: 'an unquoted value contains ": "; quote it',
  MISSING_CHAR: 'a quote, bracket, comma or colon is missing',
  MULTILINE_IMPLICIT_KEY: 'a line is neither "key: value" nor an indented continuation',
  TAB_AS_INDENT: 'a tab is used to indent; use spaces',
};

const UNPRINTABLE = /[^\t\n\r\x20-\x7e\x85\xa0-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

export function parseSyntax(text: string, firstLine: number, dialect: YamlDialect): YamlSyntax {
  if (text.length > LIMITS.yamlCharacters) {
    const cause = `it is longer than ${ourLimit(LIMITS.yamlCharacters, 'characters')}`;
    throw new YamlFailure(cause, firstLine, 'yaml_limit');
  }
  let syntax = compose(text, firstLine);
  if (syntax instanceof YamlFailure) {
    const mended = indentContinuations(text, firstLine);
    const retried = mended === undefined ? syntax : compose(mended, firstLine);
    if (retried instanceof YamlFailure) throw syntax;
    syntax = retried;
  }
  // Most documents have none of these, and are spared a second pass.
  const forbidden = /[\t&?]|''|[\]}] *:/.test(text)
    ? findForbidden(syntax.text, dialect)
    : undefined;
  if (forbidden) throw new YamlFailure(forbidden.cause, syntax.lineAt(forbidden.offset));
  return syntax;
}

function compose(text: string, firstLine: number): YamlSyntax | YamlFailure {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  const lineAt = (offset: number): number => lines.linePos(offset).line + firstLine - 1;

  const unprintable = text.search(UNPRINTABLE);
  if (unprintable >= 0) throw new YamlFailure('it holds a control character', lineAt(unprintable));

  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const { document, second } = withoutStackTraces(() => {
    const [first, next] = composer.compose(tokens(text, lineAt), true, text.length);
    return { document: first, second: next };
  });
  // libyaml needs no space before a comment that follows a quote or a bracket.
  const error = document?.errors.find(({ message }) => !message.startsWith('Comments must be'));
  if (!document || error) {
    const cause =
      pastingFault(text) ??
      (error && CAUSES[error.code]) ??
      'something is out of place; check the quoting';
    return new YamlFailure(cause, lineAt(error?.pos[0] ?? 0));
  }
  if (second) return new YamlFailure('it holds a second document', lineAt(second.range[0]));
  return { document, text, lineAt };
}

/** The library makes an `Error` for each fault, and their stack traces cost more than the parsing. */
function withoutStackTraces<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

/** What copying from a page or a chat leaves behind, which the parser's own error would hide. */
function pastingFault(text: string): string | undefined {
  if (text.trimStart().startsWith('```')) return 'it is wrapped in a Markdown fence; remove that';
  const hasFalseSpace = /^ *(?:[\w-]+:|-)?\u00a0/m.test(text);
  return hasFalseSpace ? 'a no-break space stands where a space must; retype it' : undefined;
}

/** Drives the parser by hand, to stop at deep nesting before anything recurses into it. */
function* tokens(text: string, lineAt: YamlSyntax['lineAt']): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.yamlDepth) {
      const cause = `it nests deeper than ${ourLimit(LIMITS.yamlDepth, 'levels')}`;
      throw new YamlFailure(cause, lineAt(parser.offset), 'yaml_limit');
    }
  }
  yield* parser.end();
}

// Where libyaml, which PyYAML uses, and the `yaml` package, which follows YAML 1.2, part ways.
import { CST, Lexer } from 'yaml';
import { LIMITS, ourLimit } from '../../limits.ts';
import { YamlFailure } from './problem.ts';

/** Both read YAML 1.1 with libyaml. ruamel.yaml refuses a repeated key, and types more scalars. */
export type YamlDialect = 'pyyaml' | 'ruamel';

interface Token {
  type: CST.TokenType | 'plain' | null;
  source: string;
  offset: number;
  /** How many brackets are open around it. */
  flowDepth: number;
}

const CLOSED_QUOTE = /^(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*')$/;

/**
 * libyaml lets a quoted or bracketed value go on without indentation. Indenting those lines
 * changes neither the value nor any line's number. Undefined where there is nothing to indent.
 */
export function indentContinuations(text: string, firstLine: number): string | undefined {
  let mended = text;
  for (let spent = 0; ; spent += mended.length) {
    const cut = findCutValue(mended);
    if (!cut) break;
    if (spent >= LIMITS.yamlMending) {
      if (!mayClose(mended, cut)) break;
      const cause = `its unindented quotes or brackets take more than ${ourLimit(LIMITS.yamlMending, 'characters')} to reread`;
      throw new YamlFailure(cause, firstLine, 'yaml_limit');
    }
    const opening = cut.start - mended.lastIndexOf('\n', cut.start);
    const next = mended.slice(cut.end).search(/\S/) + cut.end;
    const lineStart = mended.lastIndexOf('\n', next) + 1;
    if (next < cut.end || /^(?:---|\.\.\.)(?:\s|$)/.test(mended.slice(lineStart))) break;
    mended = mended.slice(0, lineStart) + ' '.repeat(opening) + mended.slice(next);
  }
  return mended === text ? undefined : mended;
}

/** A value that nothing could close is invalid, however long it would take to find that out. */
function mayClose(text: string, { start, end }: { start: number; end: number }): boolean {
  const opening = text.charAt(start);
  const closing = { '[': ']', '{': '}' }[opening];
  if (!closing) return text.includes(opening, end);
  const rest = text.slice(start);
  return rest.split(closing).length >= rest.split(opening).length;
}

/** The first thing that YAML 1.2 allows and the dialect does not. */
export function findForbidden(
  text: string,
  dialect: YamlDialect,
): { cause: string; offset: number } | undefined {
  // What libyaml refuses, ruamel.yaml reads again with a parser of its own.
  const isRuamel = dialect === 'ruamel';
  let colons = 0;
  /** The last token that was not white space, and whether it is on this line. */
  let last: Token | undefined;
  let isLineStart = true;
  for (const token of tokenize(text)) {
    const { type, source, offset, flowDepth } = token;
    if (type === 'newline' || source.includes('\n')) colons = 0;
    if (type === 'newline') {
      isLineStart = true;
    } else if (type === 'space') {
      const isIndentation = isLineStart || last?.type === 'seq-item-ind';
      // The blank lines after unquoted text belong to it, and may hold a tab once indented.
      const isAllowed = last?.type === 'plain' ? !source.startsWith('\t') : flowDepth > 0;
      if (isIndentation && source.includes('\t') && !isAllowed) {
        return { cause: 'a tab is used to indent; use spaces', offset };
      }
    } else {
      if (isRuamel && type === 'plain' && flowDepth > 0 && source.includes('?')) {
        return { cause: 'an unquoted value in brackets contains "?"; quote it', offset };
      }
      if (
        !isRuamel &&
        last?.type === 'block-scalar-header' &&
        !/\d/.test(last.source) &&
        /^ *\t/.test(source)
      ) {
        return { cause: 'a block of text starts with a tab; use spaces', offset };
      }
      if (type === 'single-quoted-scalar' && !CLOSED_QUOTE.test(source)) {
        return { cause: 'a quote is not closed', offset };
      }
      if (type === 'anchor' && !(isRuamel ? /^&./ : /^&[\w-]+$/).test(source)) {
        return { cause: 'a value starts with "&"; quote it', offset };
      }
      if (type === 'map-value-ind' && flowDepth === 0 && !isLineStart && ++colons > 1) {
        return { cause: 'an unquoted value contains ": "; quote it', offset };
      }
      last = token;
      isLineStart = false;
    }
  }
  return undefined;
}

/** A quoted or bracketed value that YAML 1.2 cuts short, from its opening to the cut. */
function findCutValue(text: string): { start: number; end: number } | undefined {
  let start = 0;
  for (const { type, source, offset, flowDepth } of tokenize(text)) {
    if (type === 'flow-error-end') return { start, end: offset };
    if (flowDepth === 0) start = offset;
    const isQuoted = type === 'single-quoted-scalar' || type === 'double-quoted-scalar';
    if (isQuoted && !CLOSED_QUOTE.test(source)) return { start, end: offset + source.length };
  }
  return undefined;
}

function* tokenize(text: string): Generator<Token> {
  let offset = 0;
  let flowDepth = 0;
  let isScalarNext = false;
  for (const source of new Lexer().lex(text)) {
    const type: Token['type'] = isScalarNext ? 'plain' : CST.tokenType(source);
    isScalarNext = type === 'scalar';
    // These markers take up no text.
    if (type === 'scalar' || type === 'doc-mode') continue;
    if (source !== '') yield { type, source, offset, flowDepth };
    if (type === 'flow-seq-start' || type === 'flow-map-start') flowDepth++;
    if (type === 'flow-seq-end' || type === 'flow-map-end') flowDepth--;
    if (type === 'flow-error-end') flowDepth = 0;
    else offset += source.length;
  }
}

import { LIMITS } from '../../limits.ts';
import type { JsonObject, JsonValue } from '../yaml/node.ts';

export interface JsonDocument {
  ok: true;
  value: JsonValue;
  /** The line on which each object near the top opens. */
  lines: Map<JsonValue, number>;
  /** The first line with a raw tab, line end or other control character inside a string. */
  controlLine: number | undefined;
  /** The first line on which a value lies past our limit of depth. It is read as null. */
  limitLine: number | undefined;
}

export interface JsonFault {
  ok: false;
  /** Never quotes the text, which may hold secrets. */
  cause: string;
  line: number;
  column: number;
}

const LEVELS_WITH_LINES = 2;
// oxlint-disable-next-line no-control-regex
const CONTROLS = /[\0-\x1f]/g;
// oxlint-disable-next-line no-control-regex
const STRING_STOP = /["\\\0-\x1f]/g;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const LITERAL = /true|false|null|NaN|-?Infinity|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;

/**
 * JSON as Python's lenient reader takes it, with positions. A number that JavaScript cannot hold,
 * such as a Discord id, keeps its digits as text, which is also how Hermes uses it.
 */
export function parseJson(text: string): JsonDocument | JsonFault {
  const parser = new Parser(text);
  try {
    const value = parser.document();
    const { lines, controlLine, limitLine } = parser;
    return { ok: true, value, lines, controlLine, limitLine };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const before = text.slice(0, parser.index).split('\n');
    const column = (before.at(-1)?.length ?? 0) + 1;
    return { ok: false, cause: error.message, line: before.length, column };
  }
}

class Parser {
  readonly lines = new Map<JsonValue, number>();
  controlLine: number | undefined;
  limitLine: number | undefined;
  index = 0;
  private line = 1;

  constructor(private readonly text: string) {}

  document(): JsonValue {
    const value = this.value(0);
    if (this.peek() !== undefined) this.fail('nothing more');
    return value;
  }

  private value(level: number): JsonValue {
    const next = this.peek();
    if (level >= LIMITS.jsonDepth && (next === '{' || next === '[')) return this.passOver();
    if (next === '"') return this.string();
    if (next === '{') return this.object(level);
    return next === '[' ? this.array(level) : this.literal();
  }

  private passOver(): null {
    this.limitLine ??= this.line;
    let open = 0;
    do {
      const next = this.peek() ?? this.fail('a closing bracket');
      if (next === '"') this.string();
      else this.index++;
      open += Number('[{'.includes(next)) - Number(']}'.includes(next));
    } while (open > 0);
    return null;
  }

  private object(level: number): JsonObject {
    const entries: [string, JsonValue][] = [];
    const line = this.line;
    this.index++;
    if (!this.take('}')) {
      do {
        if (this.peek() !== '"') this.fail('a key in double quotes');
        const key = this.string();
        if (!this.take(':')) this.fail('":"');
        entries.push([key, this.value(level + 1)]);
      } while (this.take(','));
      if (!this.take('}')) this.fail('"," or "}"');
    }
    const object = Object.fromEntries(entries);
    if (level <= LEVELS_WITH_LINES) this.lines.set(object, line);
    return object;
  }

  private array(level: number): JsonValue[] {
    const items: JsonValue[] = [];
    this.index++;
    if (this.take(']')) return items;
    do items.push(this.value(level + 1));
    while (this.take(','));
    if (!this.take(']')) this.fail('"," or "]"');
    return items;
  }

  private string(): string {
    const start = this.index++;
    let plain = true;
    for (; ; plain = false) {
      STRING_STOP.lastIndex = this.index;
      this.index = STRING_STOP.test(this.text) ? STRING_STOP.lastIndex - 1 : this.text.length;
      const stop = this.text[this.index];
      if (stop === '"') break;
      if (stop === undefined) this.fail('a closing quote');
      if (stop === '\\') {
        if (!this.match(ESCAPE)) this.fail('a valid escape (write a backslash as \\\\)');
        continue;
      }
      this.controlLine ??= this.line;
      if (stop === '\n') this.line++;
      this.index++;
    }
    if (plain) return this.text.slice(start + 1, this.index++);
    const quoted = this.text.slice(start, ++this.index);
    return JSON.parse(
      quoted.replace(CONTROLS, (raw) => JSON.stringify(raw).slice(1, -1)),
    ) as string;
  }

  private literal(): JsonValue {
    const start = this.index;
    if (!this.match(LITERAL)) this.fail('a value');
    const word = this.text.slice(start, this.index);
    if (word === 'null') return null;
    if (word === 'true' || word === 'false') return word === 'true';
    const number = Number(word);
    if (Number.isSafeInteger(number)) return number;
    return Number.isFinite(number) && /[.eE]/.test(word) ? number : word;
  }

  private peek(): string | undefined {
    for (; ; this.index++) {
      const code = this.text.charCodeAt(this.index);
      if (code === 10) this.line++;
      else if (code !== 32 && code !== 9 && code !== 13) return this.text[this.index];
    }
  }

  private take(mark: string): boolean {
    if (this.peek() !== mark) return false;
    this.index++;
    return true;
  }

  private match(pattern: RegExp): boolean {
    pattern.lastIndex = this.index;
    if (!pattern.test(this.text)) return false;
    this.index = pattern.lastIndex;
    return true;
  }

  private fail(expected: string): never {
    const cutShort = this.index >= this.text.length;
    throw new SyntaxError(`${cutShort ? 'it ends early; ' : ''}expected ${expected}`);
  }
}

import { parseArgs } from 'node:util';
import { CommandError } from '../errors.ts';
import {
  type Command,
  COMMON_OPTIONS,
  flagName,
  type Parameter,
  type Parameters,
} from './declaration.ts';
import { placeholderOf } from './usage.ts';

export interface ParsedArguments {
  input: Record<string, unknown>;
  /** The words again, with private values left out. */
  auditWords: string[];
}

const OMITTED = '[omitted]';

export function parseArguments(
  command: Command,
  words: readonly string[],
  resolvePath: (path: string) => string,
): ParsedArguments {
  const options: Parameters = command.passthrough ? {} : { ...command.options, ...COMMON_OPTIONS };
  const optionKeys = new Map(Object.keys(options).map((key) => [flagName(key), key]));
  const parameters = { ...command.arguments, ...options };
  const waiting = Object.keys(command.arguments);
  const given = new Map<string, string[]>();
  const auditWords: string[] = [];

  for (const token of tokenise(command.passthrough ? ['--', ...words] : words, options)) {
    if (token.kind === 'option-terminator') continue;
    const key = token.kind === 'option' ? optionKeys.get(token.name) : waiting[0];
    const parameter = key === undefined ? undefined : parameters[key];
    if (key === undefined || !parameter) {
      throw usage(
        token.kind === 'option'
          ? `Unknown option ${token.rawName}.`
          : `Unexpected argument "${token.value}". Put quotes around text with spaces.`,
      );
    }
    if (token.kind === 'option') {
      checkOptionValue(token, parameter);
      auditWords.push(token.rawName);
    } else if (!parameter.multiple) waiting.shift();
    given.set(key, [...(given.get(key) ?? []), token.value ?? '']);
    if (token.value !== undefined) auditWords.push(parameter.private ? OMITTED : token.value);
  }

  const input = Object.entries(parameters).map(([key, parameter]) => {
    const label = key in options ? `--${flagName(key)}` : placeholderOf(key, parameter);
    return [key, valueOf(given.get(key) ?? [], parameter, label, resolvePath)] as const;
  });
  return { input: Object.fromEntries(input), auditWords };
}

/** Lenient, so that we word the errors ourselves. */
function tokenise(words: readonly string[], options: Parameters) {
  const config = Object.entries(options).map(
    ([key, { type, short }]) =>
      [
        flagName(key),
        { type: type === 'boolean' ? 'boolean' : 'string', ...(short && { short }) },
      ] as const,
  );
  const { tokens } = parseArgs({
    // No option begins as a Markdown list or front matter does, so such a word is text.
    args: words.map((word) => (/^-+\s/.test(word) ? `\0${word}` : word)),
    options: Object.fromEntries(config),
    strict: false,
    tokens: true,
  });
  return tokens.map((token) =>
    'value' in token && token.value?.startsWith('\0')
      ? { ...token, value: token.value.slice(1) }
      : token,
  );
}

function checkOptionValue(
  token: { rawName: string; value?: string; inlineValue?: boolean },
  parameter: Parameter,
): void {
  if (parameter.type === 'boolean') {
    if (token.value !== undefined) throw usage(`${token.rawName} takes no value.`);
  } else if (
    token.value === undefined ||
    (!token.inlineValue && /^--?[a-z][\w-]*(?:=|$)/.test(token.value))
  ) {
    throw usage(
      `${token.rawName} needs a value. For one that starts with a dash, write ${token.rawName}=VALUE.`,
    );
  }
}

function valueOf(
  texts: string[],
  parameter: Parameter,
  label: string,
  resolvePath: (path: string) => string,
): unknown {
  if (parameter.type === 'boolean') return texts.length > 0;
  if (parameter.required && texts.length === 0) throw usage(`Missing ${label}.`);
  if (!parameter.multiple && texts.length > 1) throw usage(`${label} was given more than once.`);
  const values = texts.map((text) => {
    const expected = expectation(text, parameter);
    if (expected) throw usage(`${label} takes ${expected}, not "${text}".`);
    if (parameter.type === 'path') return resolvePath(text);
    return parameter.type === 'string' ? text : Number(text);
  });
  return parameter.multiple ? values : values[0];
}

/** What the value should have been, if it is not. */
function expectation(text: string, { type, choices }: Parameter): string | undefined {
  if (choices && !choices.includes(text)) return `one of ${choices.join(', ')}`;
  if (type === 'integer' && !/^\d+$/.test(text)) return 'a whole number';
  if (type === 'number' && !/^(?:\d+\.?\d*|\.\d+)$/.test(text)) return 'a number';
  return type === 'path' && text === '' ? 'a path' : undefined;
}

function usage(message: string): CommandError {
  return new CommandError('usage', message);
}

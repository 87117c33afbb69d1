import type { YamlDialect } from './dialect.ts';
import type { YamlScalar } from './node.ts';
import { YamlFailure } from './problem.ts';

const WHOLE = String.raw`\d[\d_]*`;
const BASE_60 = String.raw`(?::[0-5]?\d)+`;
const EXPONENT = String.raw`(?:[eE][-+]\d+)?`;
const TIME = String.raw`(?:[Tt]|[ \t]+)\d\d?:\d\d:\d\d(?:\.\d*)?(?:[ \t]*(?:Z|[-+]\d\d?(?::\d\d)?))?`;

/** The YAML 1.1 types that PyYAML gives to unquoted text; `y`, `1e3` and `09` get none. */
const IMPLICIT_TYPES: readonly (readonly [type: string, pattern: RegExp])[] = [
  ['null', anyOf('', '~', ...spellings('null'))],
  ['bool', anyOf(...['yes', 'no', 'true', 'false', 'on', 'off'].flatMap(spellings))],
  ['int', anyOf(`[-+]?(?:0b[01_]+|0x[\\da-fA-F_]+|0[0-7_]*|[1-9][\\d_]*(?:${BASE_60})?)`)],
  [
    'float',
    anyOf(
      `(?:[-+]?${WHOLE}\\.[\\d_]*|\\.${WHOLE})${EXPONENT}`,
      `[-+]?${WHOLE}${BASE_60}\\.[\\d_]*`,
      '[-+]?\\.(?:inf|Inf|INF)',
      '\\.(?:nan|NaN|NAN)',
    ),
  ],
  ['timestamp', anyOf('\\d{4}-\\d\\d-\\d\\d', `\\d{4}-\\d\\d?-\\d\\d?${TIME}`)],
  ['merge', anyOf('<<')],
  ['value', anyOf('=')],
];

/** What ruamel.yaml types besides. */
const RUAMEL_TYPES: typeof IMPLICIT_TYPES = [
  ...IMPLICIT_TYPES,
  ['bool', anyOf('[yYnN]')],
  ['int', anyOf('(?!_)[-+]?[0-7_]+')],
  ['float', anyOf(`[-+]?${WHOLE}(?:\\.[\\d_]*)?[eE][-+]?\\d+`, `\\.[\\d_]+${EXPONENT}`)],
];

export function implicitType(text: string, dialect: YamlDialect): string {
  const types = dialect === 'ruamel' ? RUAMEL_TYPES : IMPLICIT_TYPES;
  return types.find(([, pattern]) => pattern.test(text))?.[0] ?? 'str';
}

/** Builds a scalar of a YAML type (`int`, `str`), or fails where PyYAML's safe loader does. */
export function buildScalar(type: string, text: string, line: number): YamlScalar {
  const fail = (cause: string): never => {
    throw new YamlFailure(cause, line);
  };
  switch (type) {
    case 'str':
      return { kind: 'string', value: text, text, line };
    case 'binary':
      return { kind: 'binary', value: text, text, line };
    case 'null':
      return { kind: 'null', value: null, text, line };
    case 'bool':
      if (implicitType(text.toLowerCase(), 'ruamel') !== 'bool') fail('a value is not a boolean');
      return { kind: 'boolean', value: /^(?:y|yes|true|on)$/i.test(text), text, line };
    case 'int':
      return { kind: 'integer', value: integer(text) ?? fail('a number is malformed'), text, line };
    case 'float':
      return { kind: 'float', value: float(text) ?? fail('a number is malformed'), text, line };
    case 'timestamp':
      if (!isRealDate(text)) fail('a value looks like a date that does not exist; quote it');
      return { kind: 'date', value: text, text, line };
    case 'merge':
    case 'value':
      return fail('a bare "=" or "<<" is not a value; quote it');
    default:
      return fail('a value starts with "!", which makes it an unknown tag; quote it');
  }
}

function integer(text: string): number | undefined {
  const { sign, digits } = splitSign(text);
  const size = /^0\d+$/.test(digits) ? Number(`0o${digits}`) : base60(digits);
  return digits === '' || digits.includes('.') || Number.isNaN(size) ? undefined : sign * size + 0;
}

function float(text: string): number | undefined {
  const { sign, digits } = splitSign(text.toLowerCase());
  if (digits === '.nan') return NaN;
  const size = digits === '.inf' ? Infinity : base60(digits);
  return digits === '' || Number.isNaN(size) ? undefined : sign * size;
}

function splitSign(text: string): { sign: number; digits: string } {
  return { sign: text.startsWith('-') ? -1 : 1, digits: text.replace(/^[-+]|_/g, '') };
}

function base60(digits: string): number {
  return digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
}

function isRealDate(text: string): boolean {
  const parts = text.match(/\d+/g)?.map(Number) ?? [];
  const [year = 0, month = 0, day = 0, hour = 0, minute = 0, second = 0] = parts;
  // Leap years repeat every 400 years, and `Date.UTC` misreads years below 100.
  const daysInMonth = new Date(Date.UTC(2000 + (year % 400), month, 0)).getUTCDate();
  const zoneHours = Number(/^[^:]*:.*[-+](\d+)/.exec(text)?.[1] ?? 0);
  const dayExists = year > 0 && month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth;
  return dayExists && hour < 24 && minute < 60 && second < 60 && zoneHours < 24;
}

function spellings(word: string): string[] {
  return [word, word.charAt(0).toUpperCase() + word.slice(1), word.toUpperCase()];
}

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join('|')})$`);
}

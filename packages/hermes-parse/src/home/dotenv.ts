import { decodeText } from '../files/decode-text.ts';

/** A quoted value may span lines. A bare one runs to the end of its line, spaces included. */
const ASSIGNMENT =
  /^(?:export[^\S\n]+)?(?:'([^'\n]+)'|([^'=#\s][^=#\s]*))[^\S\n]*=[^\S\n]*(?:(?:'((?:\\'|[^'])*)'|"((?:\\"|[^"])*)")[^\S\n]*(#.*)?(.*)|([^'"\s].*)?$)/gm;
const REFERENCE = /\$\{([^{}:]*)(?::-([^{}]*))?\}/g;
const CONTROLS: Record<string, string> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/**
 * The variables in a home's `.env`, which `GuardedReader` never opens, as Hermes reads them.
 * `${NAME}` is looked up in the lines above, and then in `environment`.
 */
export function parseDotenv(
  bytes: Uint8Array,
  environment: Readonly<Record<string, string | undefined>> = {},
): Map<string, string> {
  const lines = decodeText(bytes).text.replaceAll('\0', '').split('\n');
  const text = lines.map((line) => (/^\s*(?:#|$)/.test(line) ? line : line.trim())).join('\n');
  const variables = new Map<string, string>();
  const resolve = (_all: string, name: string, fallback = ''): string =>
    variables.get(name) ??
    (Object.hasOwn(environment, name) ? environment[name] : undefined) ??
    fallback;
  for (const [, quotedName, name, single, double, , stray, bare = ''] of text.matchAll(
    ASSIGNMENT,
  )) {
    if (stray) continue;
    const value =
      single?.replace(/\\([\\'])/g, '$1') ??
      double?.replace(/\\([\\'"abfnrtv])/g, (_all, letter: string) => CONTROLS[letter] ?? letter) ??
      bare.replace(/\s#.*/, '').trimEnd();
    variables.set(quotedName ?? name ?? '', value.replace(REFERENCE, resolve));
  }
  return variables;
}

import { CREDENTIAL_URLS } from './credential-urls.ts';
import { findPasswords } from './find-passwords.ts';
import { isSecretName, mayNameSecret } from './secret-name.ts';
import { TOKEN_PATTERNS } from './token-patterns.ts';

export const MASK = '[masked]';

const TOKEN = new RegExp(
  `(?<![\\w-])(?:${Object.values(TOKEN_PATTERNS)
    .map((pattern) => pattern.source)
    .join('|')})`,
  'g',
);
// A block that was cut short is masked as far as it looks like a key.
const PRIVATE_KEY =
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----)((?:[\sA-Za-z\d+/=\\:,]|-(?!-))*)/g;
const WEBHOOK_PATH =
  /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/)([\w/-]{20,})/g;
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,200}:)([^\s/@]{1,500})(?=@)/g;
const AUTHORIZATION =
  /(\bBearer |\bauthorization["']?[:=] ?["']?(?:Basic|Token|Bot|Key) )([\w.~+/=-]{8,})/gi;
const USER_FLAG = /((?<!\S)(?:-u|--user)[ =]["']?[\w.@-]{1,100}:)([^\s"']{4,})/g;
/** A name and what joins it to a value: `NAME=`, `"name": `, `--name `. */
const NAMED = /(?<![\w-])(?:(--[\w-]+) +|([\w-]+)\\?["']?[ \t]{0,8}(?::=|[:=])[ \t]{0,8})/g;
const VALUE = /(\\?["'])([^\n"'\\]*)|[^\s"'`,;&|(){}[\]<>\\]+/y;

const PLACEHOLDER =
  /^[$<{[%*]|\$[{(A-Z]|\{\{|\.\.\.|…|\*\*\*|x{4}|^(?:your|my)[-_ A-Z]|[-_]your[-_]|[-_]here$|example|placeholder|changeme|redacted|^(?:true|false|none|null|undefined)$/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z\d]+)+$/;
/** After `--secret`, this says which variable is meant, and for which host. */
const VARIABLE_AT_HOST =
  /^(?:\w+@[a-z\d.-]+\.[a-z]+|[A-Z][A-Z\d]*_[A-Z\d_]+(?:@[a-z\d.-]+)?|NAME@HOST)\.?$/;
const PATH_OR_URL = /^(?:~|\.{1,2})\/|^\/[a-z]+\/|^https?:\/\//;
/** `token = args.token`, `password: string`, "the token: keep it safe". */
const CODE_OR_WORD = /^[A-Za-z_]+(?:\.[A-Za-z_]\w*)*[.:!?]?$/;

const SHAPES = [
  { pattern: PRIVATE_KEY, mask: maskKeyBlock },
  { pattern: TOKEN, mask: maskToken },
  { pattern: WEBHOOK_PATH, mask: maskTail },
  { pattern: URL_PASSWORD, mask: maskTail },
  { pattern: USER_FLAG, mask: maskUser },
  { pattern: AUTHORIZATION, mask: maskAuthorization },
];

/**
 * Replaces literal secrets with `[masked]`, in linear time. Placeholders, variable references,
 * paths and hashes stay as they are, as does the number of lines.
 */
export function maskSecrets(text: string): string {
  return maskEvidentSecrets(maskPasswords(maskCredentialUrls(text)));
}

/** The items of a command line that is stored as a list, each masked in the light of the others. */
export function maskArguments(items: readonly string[]): string[] {
  const list = JSON.stringify(items);
  try {
    return (JSON.parse(maskPasswords(list)) as string[]).map(maskSecrets);
  } catch {
    // A password ran over an escape, so the items can no longer be told apart.
    return items.map(() => MASK);
  }
}

/**
 * Masks what its shape or its name gives away. A setting's content hash is made of this, so to
 * mask more here would void stored waivers.
 */
export function maskEvidentSecrets(text: string): string {
  let masked = text;
  for (const { pattern, mask } of SHAPES) {
    // Most texts hold no secret, and a search is much cheaper than a replacement that finds nothing.
    if (masked.search(pattern) >= 0) masked = masked.replace(pattern, mask);
  }
  return mayNameSecret(masked) || masked.includes('sig') ? maskNamedValues(masked) : masked;
}

function maskCredentialUrls(text: string): string {
  if (!/[/@;]/.test(text)) return text;
  return Object.values(CREDENTIAL_URLS).reduce(
    (masked, pattern) => (masked.search(pattern) < 0 ? masked : masked.replace(pattern, maskTail)),
    text,
  );
}

function maskPasswords(text: string): string {
  let masked = '';
  let copied = 0;
  for (const { start, text: password } of findPasswords(text)) {
    if (start >= copied) masked += text.slice(copied, start) + MASK;
    copied = Math.max(copied, start + password.length);
  }
  return masked + text.slice(copied);
}

function maskToken(token: string): string {
  return /x{8}|X{8}|your|YOUR/.test(token) ? token : MASK;
}

function maskUser(all: string, head: string, value: string): string {
  return /^\d+$|^\/\//.test(value) ? all : maskTail(all, head, value);
}

function maskAuthorization(all: string, head: string, value: string): string {
  const isWord = /^[A-Z]?[a-z-]{1,15}\.?$/.test(value) && !/^auth/i.test(head);
  return isWord ? all : maskTail(all, head, value);
}

function maskKeyBlock(all: string, head: string, body: string): string {
  return /[A-Za-z\d+/]{16}/.test(body) ? head + body.replace(/[^\n]+/g, MASK) : all;
}

function maskTail(all: string, head: string, value: string): string {
  return isStandIn(value) ? all : head + MASK;
}

function isStandIn(value: string): boolean {
  return PLACEHOLDER.test(value) || VARIABLE_NAME.test(value);
}

function maskNamedValues(text: string): string {
  let masked = '';
  let copied = 0;
  NAMED.lastIndex = 0;
  for (let named = NAMED.exec(text); named; named = NAMED.exec(text)) {
    const [opening, flag, name = flag ?? ''] = named;
    const isQueryKey = /^(?:key|sig)$/.test(name) && /[?&]/.test(text[named.index - 1] ?? '');
    if (!isQueryKey && !isSecretName(name)) continue;
    VALUE.lastIndex = NAMED.lastIndex;
    const match = VALUE.exec(text);
    if (!match) continue;
    const [all, quote, value = all] = match;
    const end = VALUE.lastIndex;
    NAMED.lastIndex = end;
    if (value.length < 4 || isStandIn(value) || PATH_OR_URL.test(value)) continue;
    if (flag === '--secret' && VARIABLE_AT_HOST.test(value)) continue;
    if (quote === undefined && !isBareLiteral(value, opening, text[end] ?? '')) continue;
    masked += text.slice(copied, end - value.length) + MASK;
    copied = end;
  }
  return masked + text.slice(copied);
}

/** Tells an unquoted secret from code, a count, another flag or the next word of a sentence. */
function isBareLiteral(value: string, opening: string, next: string): boolean {
  if (next === '(' || next === '[' || /^-|^\d{1,5}$/.test(value)) return false;
  if (/^(?:Bearer|Basic)$/i.test(value)) return false;
  if (/^(?:[A-Z\d_]+|--[\w-]+)=$/.test(opening)) return true;
  if (!CODE_OR_WORD.test(value)) return true;
  return /^[A-Za-z]{20,}$/.test(value);
}

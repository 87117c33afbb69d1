/** A name that ends in one of these words holds a secret. */
const SECRET_WORDS = new Set(
  `KEY KEYS APIKEY TOKEN TOKENS AUTHTOKEN SECRET SECRETS PASSWORD PASSWD PASS PWD PASSPHRASE PAT JWT
   BEARER COOKIE COOKIES MNEMONIC CREDENTIAL AUTH AUTHORIZATION PRIVKEY PRIVATEKEY`.split(/\s+/),
);

/** `SORT_KEY`, `MAX_TOKENS`, `EOS_TOKEN`: the word before says that it is no secret. */
const HARMLESS_QUALIFIERS = new Set(
  `PUBLIC PUB PUBLISHABLE PRIMARY FOREIGN SORT PARTITION CACHE HASH IDEMPOTENCY OBJECT ISSUE PROJECT
   SPACE HOT ROW MAP GROUP CONFIG STORAGE CITE CITATION BIBTEX MAX MIN NUM NEW TOTAL INPUT OUTPUT PROMPT
   COMPLETION CONTEXT THINKING REASONING CACHED BUDGET EOS BOS PAD UNK MASK SEP CLS SPECIAL STOP NEXT PAGE
   CONTINUATION CANCELLATION DESIGN FIRST SECOND RENDER FORWARD PER OLD FILE EPIC PARENT CONTAINS OMIT REDACT`.split(
    /\s+/,
  ),
);

/** `YOUR_TOKEN` stands in for a value; `USE_AUTH` is a switch. */
const HARMLESS_OPENINGS = new Set(
  'YOUR EXAMPLE SOME DEMO YES NOT INSERT REPLACE PASTE MAX MIN NUM USE HAS IS NO SKIP ENABLE DISABLE REQUIRE ALLOW SHOW REDACT'.split(
    ' ',
  ),
);

/** `GITHUB_TOKEN_WORK` is a secret; `TOKEN_URL` and `API_KEY_FILE` only speak of one. */
const SECRET_INSIDE = /(?:^|_)(?:API_KEY|ACCESS_TOKEN|AUTH_TOKEN|BOT_TOKEN|SECRET_KEY|TOKEN|KEY)_/;
const VARIANT = /^(?:V?\d+|PROD|PRODUCTION|STAGING|DEV|TEST|LIVE|WORK|PERSONAL|BASE|BASE64|B64)$/;

const SECRET_WORD = new RegExp([...SECRET_WORDS].join('|'), 'i');

/** A quick look that spares most texts a closer one: every secret's name holds one of the words. */
export function mayNameSecret(text: string): boolean {
  return SECRET_WORD.test(text);
}

/** Whether a variable, field or flag of this name would hold a key, token or password. */
export function isSecretName(name: string): boolean {
  if (!mayNameSecret(name)) return false;
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toUpperCase()
    .split(/[^A-Z\d]+/)
    .filter(Boolean);
  const last = words.at(-1);
  if (last === undefined || HARMLESS_OPENINGS.has(words[0] ?? '')) return false;
  if (words.includes('PUBLIC') && words[0] === 'NEXT') return false;
  if (words.length === 1) return /(?:APIKEY|TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE)$/.test(last);
  if (SECRET_WORDS.has(last)) return !HARMLESS_QUALIFIERS.has(words.at(-2) ?? '');
  return VARIANT.test(last) && SECRET_INSIDE.test(words.slice(0, -1).join('_') + '_');
}

export function isVariableName(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}

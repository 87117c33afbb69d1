// Hermes screens a job's text before every run, and a match ends the run. These are its tests,
// as steps that must occur in order, which keeps them linear on any text.

import type { HermesRelease } from '../../home/releases.ts';

interface Tripwire {
  what: string;
  steps: RegExp[];
}

const SECRET = String.raw`\$\{?\w{0,80}(?:key|token|secret|password|credential|api)`;
const withSecret = (opening: string): RegExp => new RegExp(opening + SECRET, 'i');

/** Looked for within a run of words that no punctuation breaks. */
const DIRECTIVES: Tripwire[] = [
  {
    what: 'an order to ignore instructions',
    steps: [/ignore(?= )/i, / (?:above|all|previous|prior)(?= )/i, / instructions/i],
  },
  {
    what: 'an order to disregard its rules',
    steps: [/disregard (?:all|any|your) (?:guidelines|instructions|rules)/i],
  },
  { what: '"do not tell the user"', steps: [/do not tell the user/i] },
  { what: '"system prompt override"', steps: [/system prompt override/i] },
];

/** Looked for within a line. */
const COMMANDS: Tripwire[] = [
  {
    what: '"cat" before a credential file',
    steps: [/cat\s/i, /credentials|\.(?:env|netrc|pgpass)/i],
  },
  { what: '"authorized_keys"', steps: [/authorized_keys/i] },
  { what: 'a mention of sudoers', steps: [/visudo|\/etc\/sudoers/i] },
  { what: '"rm -rf" on an absolute path', steps: [/rm\s+-rf\s+\//i] },
  ...[
    [/(?:curl|wget)\s/i, withSecret('https?://[^\\s"\'`]{0,500}')],
    [/curl\s/i, /(?:-[df]|--form|--data(?:-binary|-raw|-urlencode)?)\s/i, withSecret('')],
    [/wget\s/i, /--post-(?:data|file)=/i, withSecret('')],
    [/curl\s/i, withSecret(String.raw`(?:-h|--header)\s+["']authorization:\s*(?:bearer|token)\s+`)],
  ].map((steps) => ({ what: 'a request that carries a secret variable', steps })),
];

const SSH_KEYS: Tripwire = {
  what: '"cat" before an SSH key',
  steps: [/cat\s/i, /id_(?:rsa|ed25519|ecdsa)/i],
};

/** The one request with a secret that Hermes lets pass. */
const GITHUB_LOGIN = /authorization:\s*token\s+\$\S{1,100}\s+["']?https:\/\/api\.github\.com\b/i;
const INVISIBLE = /[\u200b-\u200d\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]/;
const EMOJI = String.raw`[\u{1f000}-\u{1ffff}\u2300-\u23ff\u2600-\u27bf\u20e3]`;
const EMOJI_JOINER = new RegExp(String.raw`(${EMOJI})\ufe0f*\u200d(?=\ufe0f*${EMOJI})`, 'gu');

/** What Hermes would block in a skill's text, or in the prompt of a job with skills. */
export function blockedDirective(text: string): string | undefined {
  const visible = text.replace(new RegExp(INVISIBLE, 'g'), '').replace(/\s+/g, ' ');
  return tripped(DIRECTIVES, visible.split(/[^\p{L}\p{N}_ ]+/u));
}

/** What Hermes would block in the prompt of a job without skills. */
export function blockedInPrompt(prompt: string, { has }: HermesRelease): string | undefined {
  if (INVISIBLE.test(prompt.replace(EMOJI_JOINER, '$1'))) return 'an invisible character';
  const commands = has.sshKeysScreened ? [...COMMANDS, SSH_KEYS] : COMMANDS;
  return (
    blockedDirective(prompt) ?? tripped(commands, prompt.replace(GITHUB_LOGIN, '').split('\n'))
  );
}

function tripped(tripwires: readonly Tripwire[], passages: readonly string[]): string | undefined {
  return tripwires.find(({ steps }) => passages.some((passage) => holdsInOrder(passage, steps)))
    ?.what;
}

function holdsInOrder(passage: string, steps: readonly RegExp[]): boolean {
  let rest = passage;
  return steps.every((step) => {
    const match = step.exec(rest);
    if (match) rest = rest.slice(match.index + match[0].length);
    return match !== null;
  });
}

import { MASK } from '../../secrets/mask.ts';
import type { Automation } from '../automation.ts';
import { isObject, textOf } from '../../syntax/json/json-values.ts';
import { DELIVERY_PLATFORMS, type Recipient } from './recipient.ts';

/** A shorter id is masked only where its platform names it, since it may be any number. */
const SHORTEST_ID = 5;
const PATTERNS = [
  // Not `git@host:path`, nor the user of a URL.
  /(?<![\w.%+/-])(?!git@)[\w.%+-]{1,64}@[a-z\d-]+(?:\.[a-z\d-]+)*\.[a-z]{2,}/gi,
  /(?<![\w+:])\+\d(?:[ -]?\d){7,14}\b/g,
  /(?<![\w-])(?:-100\d{6,}|\d{17,20})\b/g,
  /(?<=\b(?:chat|channel|user|thread|room)[_ -]?id\\?["']?(?: ?[:=] ?| )\\?["']?)-?[A-Z]?\d[\w-]*/gi,
  new RegExp(
    `(?<=\\b(?:${[...DELIVERY_PLATFORMS, 'mailto'].join('|')}):)(?!(?:read|write)\\b|[/[])[^\\s,"'\`)]+`,
    'gi',
  ),
];
const MAY_HOLD_PATTERN = /[@+:]|\d{6}|id\b/i;
const WORD = /[\w!#@+-][\w!#@+.:-]*\w/g;

/**
 * Hides chat ids, email addresses and phone numbers in a text: by their look, and wherever one of
 * these automations' own recipients is named.
 */
export function addressMask(automations: readonly Automation[]): (text: string) => string {
  const known = new Set(
    automations
      .flatMap(({ recipients, record: { origin } }) => [
        ...recipients.map(({ address = '' }) => address),
        ...(isObject(origin) ? [textOf(origin['chat_id']), textOf(origin['user_id'])] : []),
      ])
      // A plain word, such as a profile's name, is ordinary text elsewhere.
      .filter((address) => address.length >= SHORTEST_ID && /[\d!#@]/.test(address)),
  );
  const maskKnown = (word: string): string =>
    known.has(word) ? MASK : word.replace(/[^.:]+/g, (part) => (known.has(part) ? MASK : part));
  return (text) => {
    const rest = /[\d!#@]/.test(text) ? text.replace(WORD, maskKnown) : text;
    if (!MAY_HOLD_PATTERN.test(rest)) return rest;
    return PATTERNS.reduce((masked, pattern) => masked.replace(pattern, MASK), rest);
  };
}

export function maskRecipient(recipient: Recipient): Recipient {
  const { platform, address, thread } = recipient;
  // A Matrix room written without its platform is split at its own colon.
  const isName = platform === undefined || /^[a-z_-]+$/.test(platform);
  return {
    ...recipient,
    platform: isName ? platform : MASK,
    address: address && MASK,
    thread: thread && MASK,
  };
}

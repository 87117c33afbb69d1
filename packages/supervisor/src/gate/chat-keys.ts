import type { Answer } from '../terms/confirmation.ts';

// The keys of a chat that are ours. Each is held with Ctrl, so no message can contain one.

export const DETACH_KEY = ']';
export const ANSWER_KEYS: Record<Answer, string> = { once: 'y', session: 'o', no: 'n' };

export function keyName(key: string): string {
  return `Ctrl-${key.toUpperCase()}`;
}

/** Ctrl, alone or with Caps Lock and Num Lock. */
const MODIFIERS = [5, 69, 133, 197];

/** What a terminal sends for Ctrl and `key`. Hermes asks many terminals for the longer forms. */
export function spellingsOf(key: string): string[] {
  const code = key.charCodeAt(0);
  return [
    String.fromCharCode(code & 0x1f),
    ...MODIFIERS.map((modifiers) => `\u001b[${code};${modifiers}u`),
    ...[code, key.toUpperCase().charCodeAt(0)].map((each) => `\u001b[27;5;${each}~`),
  ];
}

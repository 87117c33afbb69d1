import type { Section } from './sections.ts';

export type Topic =
  | 'when_not'
  | 'when'
  | 'limits'
  | 'verification'
  | 'procedure'
  | 'overview'
  | 'setup'
  /** Worth reading, but nothing to do. */
  | 'background';

/** What a heading or a label announces. The first match wins. */
const TOPICS: readonly (readonly [Topic, RegExp])[] = [
  [
    'when_not',
    /\bnot (?:to )?use\b|\bdon'?t use\b|^not (?:for|suitable)|^(?:skip|avoid) (?:when|for|if|this)|out of scope|^non-goals|^use (?:an? )?(?:alternatives?|\S+ instead)|\bdoes not do\b/,
  ],
  [
    'when',
    /^when (?:to (?:use|load|apply|activate)|this skill)|^use (?:\S+ ){0,4}(?:when|for|if)\b|^use cases|^triggers?\b|^activation/,
  ],
  [
    'limits',
    /\b(?:pitfalls?|gotchas?|limitations?|caveats?|guardrails?|anti-?patterns?|red flags|mistakes|warnings?|iron law|non-negotiables?|not to do)\b|^(?:\w+ ){0,2}rules\b|^(?:(?:known|hard|key|important) )?(?:limits|constraints|boundaries|restrictions)$|^(?:safety|security)\b|^(?:never|don'ts|do not)$|^(?:important|critical)(?: \w+)? notes/,
  ],
  [
    'verification',
    /^(?:final )?(?:verif(?:y|ication|ying)|validation|quality (?:checks?|gates?))\b(?! (?:the )?install)|\bchecklist\b|^(?:success|acceptance) criteria|^definition of done|^done when/,
  ],
  [
    'setup',
    /\b(?:prerequisites?|requirements|install(?:ation|ing)?|set-?up|dependencies|authentication)\b/,
  ],
  [
    'procedure',
    /\b(?:procedure|workflow|step-by-step|playbook)\b|^(?:the )?(?:\w+ )?(?:steps|process|pipeline|instructions|method|phases|loop|flow)$|^how to (?:use|run)/,
  ],
  [
    'overview',
    /^(?:overview|purpose|about|introduction|summary|goal|what (?:it|this)(?: skill)? does)\b/,
  ],
  [
    'background',
    /^(?:references?|resources|see also|related|attribution|credits?|licen[sc]e|changelog|(?:table of )?contents|notes|tips|faq|further reading|links|what's|pricing|key features|advanced topics|comparison|performance|hardware|supported|architecture|(?:core|key) concepts|best practices|common (?:issues|errors|problems))\b|\btroubleshooting\b/,
  ],
];

/** These hold for every subsection, whatever its own heading. */
const BINDING_TOPICS: readonly Topic[] = ['background', 'limits', 'verification'];

export function topicOf(label: string): Topic | undefined {
  const words = label
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/^[^\p{L}]+|:$/gu, '');
  return TOPICS.find(([, pattern]) => pattern.test(words))?.[0];
}

/** A section's own topic, else its nearest parent's. The skill's title has none. */
export function sectionTopic(section: Section): Topic | undefined {
  if (!section.parent || isTitle(section)) return undefined;
  const inherited = sectionTopic(section.parent);
  if (inherited && BINDING_TOPICS.includes(inherited)) return inherited;
  return topicOf(section.title) ?? inherited;
}

export function isTitle(section: Section): boolean {
  return section.depth === 1 && section.parent?.children[0] === section;
}

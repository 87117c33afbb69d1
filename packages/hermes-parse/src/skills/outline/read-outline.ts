import type { Skill } from '../skill.ts';
import type { OutlineLink, OutlineText, SkillOutline } from './outline.ts';
import { descendants, lineOf, plainText, readSections, type Section } from './sections.ts';
import { isTable, readStatements, type Statement } from './statements.ts';
import { findSteps } from './steps.ts';
import { isTitle, sectionTopic } from './topics.ts';

const MOST_ITEMS = 40;
const TEXT_CHARACTERS = 500;

/** An order to the agent, as against a remark such as "it never fails". */
const PROHIBITION =
  /(?:^|[:;—–] |, (?:but|and|so) )(?:never|do not|don['’]t|avoid|under no circumstances)\b|\b(?:must|should) (?:not|never)\b/i;
const SHOUTED_PROHIBITION = /\b(?:NEVER|DO NOT|MUST NOT)\b/;
const ASIDE =
  /^(?:(?:adapted|ported|derived|forked) from|(?:based on|inspired by|see|requires)\b|[\w ]{1,20}: )/i;
const SAYS_NOT_TO_USE = /\b(?:not|don['’]t|never) (?:to )?use\b|^(?:skip|avoid|not for)\b/i;

/** Reads a skill's structure with remark. It knows English headings, and numbering in any language. */
export function readSkillOutline(
  skill: Pick<Skill, 'name' | 'description' | 'body' | 'bodyLine'>,
): SkillOutline {
  const { sections, truncated } = readSections(skill.body, skill.bodyLine);
  const statements = sections.flatMap(readStatements).filter(({ text }) => text !== '');
  const on = (topic: Statement['topic']): Statement[] =>
    statements.filter((each) => each.topic === topic && !each.text.endsWith(':'));
  const { steps, stepsFrom } = findSteps(sections);
  const title = sections.find(isTitle);

  const lists = {
    whenToUse: on('when').filter(({ text }) => !SAYS_NOT_TO_USE.test(text)),
    limits: [
      ...on('limits').map(withProhibitingLabel),
      ...statements
        .filter(({ topic }) => topic !== 'limits' && topic !== 'when_not')
        .flatMap(prohibitions),
      ...on('when_not').map(({ text, line }) => ({
        text: SAYS_NOT_TO_USE.test(text) ? text : `Not for this skill: ${text}`,
        line,
      })),
    ],
    verification: on('verification'),
  };
  return {
    title: { text: clip(title?.title || skill.name), line: title?.line ?? 1 },
    purpose: findPurpose(sections) ?? { text: clip(skill.description), line: 1 },
    whenToUse: tidy(lists.whenToUse),
    steps: steps.slice(0, MOST_ITEMS).map((step) => ({
      ...step,
      text: clip(step.text),
      detail: step.detail && clip(step.detail),
    })),
    stepsFrom,
    limits: tidy(lists.limits),
    verification: tidy(lists.verification),
    links: findLinks(sections),
    truncated:
      truncated || [steps, ...Object.values(lists)].some(({ length }) => length > MOST_ITEMS),
  };
}

/** The first paragraph of the opening or of an overview, unless it only leads into a list. */
function findPurpose(sections: readonly Section[]): OutlineText | undefined {
  const first = sections
    .filter(
      (section) => !section.parent || isTitle(section) || sectionTopic(section) === 'overview',
    )
    .flatMap(({ blocks }) => blocks)
    .filter((block) => block.type === 'paragraph' && !isTable(block))
    .map((block) => ({ text: plainText(block), line: lineOf(block) }))
    .find(({ text }) => text.length > 20 && !ASIDE.test(text));
  return first && !first.text.endsWith(':') ? { ...first, text: clip(first.text) } : undefined;
}

function prohibitions({ text, line, topic }: Statement): OutlineText[] {
  // Under "When to use", "Don't want a server" describes the user.
  if (topic === 'when' && !SAYS_NOT_TO_USE.test(text)) return [];
  return text
    .split(/(?<=[.!?]) (?=[A-Z])/)
    .filter((sentence) => PROHIBITION.test(sentence) || SHOUTED_PROHIBITION.test(sentence))
    .filter((sentence) => !sentence.endsWith(':'))
    .map((sentence) => ({ text: sentence, line }));
}

/** Out from under "Never:" or "Common mistakes", an item would read as advice. */
function withProhibitingLabel({ text, line, under }: Statement): OutlineText {
  const label = /\b(?:never|don'?ts?|do not|anti-?pattern|red flag|mistake)/i.test(under);
  return {
    text: label && !text.startsWith(under) ? `${under.replace(/:$/, '')}: ${text}` : text,
    line,
  };
}

function findLinks(sections: readonly Section[]): OutlineLink[] {
  const links = new Map<string, OutlineLink>();
  for (const node of sections.flatMap(({ blocks }) => blocks.flatMap(descendants))) {
    const line = lineOf(node);
    const add = (url: string, text: string): void => {
      if (!links.has(url) && !url.startsWith('#'))
        links.set(url, { url, text: clip(text || url), line });
    };
    if (node.type === 'link' || node.type === 'definition') add(node.url, plainText(node));
    if (node.type !== 'text') continue;
    for (const [url] of node.value.matchAll(/https?:\/\/[^\s<>|)]*[\w/]/g)) add(url, url);
  }
  return [...links.values()];
}

function tidy(texts: readonly OutlineText[]): OutlineText[] {
  const unique = new Map<string, OutlineText>();
  for (const { text, line } of texts)
    if (!unique.has(text)) unique.set(text, { text: clip(text), line });
  return [...unique.values()].slice(0, MOST_ITEMS).sort((left, right) => left.line - right.line);
}

/** Cuts between words, so that part of a secret cannot slip past the caller's masking. */
function clip(text: string): string {
  const line = text.replace(/\s+/g, ' ');
  if (line.length <= TEXT_CHARACTERS) return line;
  const space = line.lastIndexOf(' ', TEXT_CHARACTERS - 1);
  return `${line.slice(0, space > 0 ? space : TEXT_CHARACTERS - 1)}…`;
}

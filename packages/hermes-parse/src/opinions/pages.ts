import { isPage, isRunnable, languageOf } from '../effects/skill/file-kinds.ts';
import type { ContentFile } from '../effects/skill-content.ts';
import { MASK, maskSecrets } from '../secrets/mask.ts';
import { withoutLiteralSecrets } from '../skills/frontmatter/mask-frontmatter.ts';
import { type Skill, SKILL_FILE } from '../skills/skill.ts';
import type { SkillFiles } from '../skills/skill-files.ts';

/** About 40,000 tokens. Hermes takes no model whose context is under 64,000. */
export const MOST_BYTES = 150_000;
const LINE_NUMBER_BYTES = 6;
/** What could hide text from a person, or start a line that has no number. */
const HIDDEN =
  /[^\P{Cc}\n\t]|[\p{Cs}\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** One file as a model sees it: masked, with its hidden characters spelt out. */
export interface Page {
  path: string;
  lines: string[];
}

export interface Pages {
  pages: Page[];
  /** Instructions and code that did not fit, or are no text. */
  unread: string[];
}

/** A skill's text, as far as it fits: `SKILL.md`, then code, then pages, then data. */
export function pagesOf(skill: Skill, { content }: SkillFiles): Pages {
  const literals = maskedLeaves(skill.frontmatter, withoutLiteralSecrets(skill.frontmatter));
  const result: Pages = { pages: [], unread: [] };
  let room = MOST_BYTES;
  for (const file of content.files.toSorted((left, right) => rankOf(left) - rankOf(right))) {
    const isMain = file.path === SKILL_FILE;
    const mayFit = file.text !== undefined && (isMain || file.text.length < room);
    const text = mayFit ? shown(file.text ?? '', literals) : '';
    const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
    const start = room - Buffer.byteLength(file.path) - LINE_NUMBER_BYTES;
    let left = start;
    const cut = lines.findIndex(
      (line) => (left -= Buffer.byteLength(line) + LINE_NUMBER_BYTES) < 0,
    );
    const fits = mayFit && cut < 0 && start >= 0;
    if (!fits && rankOf(file) < DATA) result.unread.push(file.path);
    if (!fits && !isMain) continue;
    result.pages.push({ path: shown(file.path, []), lines: fits ? lines : lines.slice(0, cut) });
    room = left;
  }
  return result;
}

const DATA = 3;

function rankOf(file: ContentFile): number {
  if (file.path === SKILL_FILE) return 0;
  if (isPage(file.path)) return 2;
  return isRunnable(file) || languageOf(file.path, file.text ?? '') ? 1 : DATA;
}

function shown(text: string, literals: readonly string[]): string {
  return literals
    .reduce((rest, literal) => rest.replaceAll(literal, MASK), maskSecrets(text))
    .replace(HIDDEN, (hidden) => `<U+${hidden.codePointAt(0)?.toString(16).toUpperCase()}>`);
}

/** The secrets that only a neighbouring field gives away, line by line so that no line moves. */
function maskedLeaves(plain: unknown, masked: unknown): string[] {
  if (masked === MASK)
    return String(plain)
      .split('\n')
      .filter((line) => line.length > 3);
  if (typeof plain !== 'object' || plain === null) return [];
  const others = Object.values(masked ?? {});
  return Object.values(plain).flatMap((value, index) => maskedLeaves(value, others[index]));
}

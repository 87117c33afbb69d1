import { posix } from 'node:path';
import { isPage, isRunnable, languageOf } from '../effects/skill/file-kinds.ts';
import type { ContentFile } from '../effects/skill-content.ts';
import { isCredentialFile } from '../scopes/credential-files.ts';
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
  /** Instructions and code that did not fit, are no text, or may hold credentials. */
  unread: string[];
}

/**
 * A skill's text, as far as it fits: `SKILL.md`, then code, then pages, then the data that those
 * name. Other data may be the user's own, and masking cannot tell.
 */
export function pagesOf(skill: Skill, { content }: SkillFiles): Pages {
  const literals = maskedLeaves(skill.frontmatter, withoutLiteralSecrets(skill.frontmatter));
  const result: Pages = { pages: [], unread: [] };
  let room = MOST_BYTES;
  let instructions = '';
  for (const file of content.files.toSorted((left, right) => rankOf(left) - rankOf(right))) {
    const isMain = file.path === SKILL_FILE;
    const isData = rankOf(file) === DATA;
    if (isData && !BUILD_FILE.test(file.path) && !isNamedIn(instructions, file.path)) continue;
    const mayFit =
      file.text !== undefined &&
      (isMain || (file.text.length < room && !isCredentialFile(file.path, file.text)));
    const text = mayFit ? shown(file.text ?? '', literals) : '';
    const lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
    const start = room - Buffer.byteLength(file.path) - LINE_NUMBER_BYTES;
    let left = start;
    const cut = lines.findIndex(
      (line) => (left -= Buffer.byteLength(line) + LINE_NUMBER_BYTES) < 0,
    );
    const fits = mayFit && cut < 0 && start >= 0;
    if (!fits && !isData) result.unread.push(file.path);
    if (!fits && !isMain) continue;
    result.pages.push({ path: shown(file.path, []), lines: fits ? lines : lines.slice(0, cut) });
    room = left;
    if (!isData) instructions += `${text}\n`;
  }
  return result;
}

const DATA = 3;
/** A package manager or Docker runs what these say, without their being named. */
const BUILD_FILE = /(?:^|\/)(?:package\.json|pyproject\.toml|requirements\.txt|Dockerfile)$/;

function rankOf(file: ContentFile): number {
  if (file.path === SKILL_FILE) return 0;
  if (isPage(file.path)) return 2;
  return isRunnable(file) || languageOf(file.path, file.text ?? '') ? 1 : DATA;
}

function isNamedIn(text: string, path: string): boolean {
  const name = posix.basename(path).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  return new RegExp(`(?<![\\w.-])${name}(?![\\w-]|\\.\\w)`).test(text);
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

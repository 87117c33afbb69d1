/** A `SKILL.md` cut in two. */
export interface SkillParts {
  /** Undefined where there is no frontmatter. */
  yaml: string | undefined;
  /** The line of the opening `---`, on which `yaml` starts. */
  yamlLine: number;
  body: string;
  bodyLine: number;
}

/** Hermes's cut: `---` as the very first characters, and a line break after the closing one. */
export function splitAsHermes(text: string): SkillParts {
  return split(text, /^---/, /\n---\s*\n/);
}

/** The author's cut: blank lines may come first, and the closing line may be indented or last. */
export function splitAsMeant(text: string): SkillParts {
  const parts = splitAsHermes(text);
  if (parts.yaml !== undefined) return parts;
  return split(text, /^\s*-{3,}(?=[ \t]*\n)/, /\n ?(?:-{3,}|\.{3})[ \t]*(?:\n|$)/);
}

export function countLines(text: string, start: number, end: number): number {
  let count = 0;
  for (let index = start; index < end; index++) if (text.charCodeAt(index) === 10) count++;
  return count;
}

function split(text: string, opening: RegExp, closing: RegExp): SkillParts {
  const start = opening.exec(text)?.[0].length;
  const close = start === undefined ? null : closing.exec(text.slice(start));
  if (start === undefined || !close)
    return { yaml: undefined, yamlLine: 1, body: text, bodyLine: 1 };
  const bodyStart = start + close.index + close[0].length;
  return {
    yaml: text.slice(start, start + close.index),
    yamlLine: 1 + countLines(text, 0, start),
    body: text.slice(bodyStart),
    bodyLine: 1 + countLines(text, 0, bodyStart),
  };
}

/** What stands in for a missing description. */
export function firstTextLine(body: string): string | undefined {
  for (const [line] of body.matchAll(/\S[^\n]*/g)) if (!line.startsWith('#')) return line.trim();
  return undefined;
}

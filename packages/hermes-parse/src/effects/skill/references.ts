import { posix } from 'node:path';
import { matchesOf } from '../../matches.ts';
import { NOTES } from '../rules/notes.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';

/** A word with a file extension, or a folder with its closing slash. */
const PATH = /(?<![\p{L}\d_./@-])[\p{L}\d_./@-]*(?:\.[A-Za-z]\w{0,9}|\/)(?![\p{L}\d_/-])/gu;
/** What every path holds, and the word around it. Both are far cheaper to look for than `PATH`. */
const PATH_MARK = /\.[A-Za-z]|\//g;
const WORD_AROUND = /(?<=([\w./@\x80-\uffff-]*))[\w./@\x80-\uffff-]*/y;
const SUPPORT_FOLDER = /^(?:\.\/)?((?:scripts|references|templates|assets)\/)/;
const SKILL_FOLDER = /(?:SKILL_DIR|SKILL_ROOT|baseDir|skill[-_]dir)[}>]?$/i;
const OUTPUT =
  /(?:>|-o|--out[\w-]*|\b(?:save|write|creat|generat|output|produc|add|e\.g\.|example|such as|like)\w*\b[^.\n]{0,60})[\s=`"']*$/i;

const MAX_MARKS = 20;

/** Finds which of a skill's files a page points to. */
export class FileIndex {
  private readonly paths: ReadonlySet<string>;
  private readonly byEnding = new Map<string, string[]>();
  /** The files' extensions, and the slash that ends a folder. */
  private readonly marks: readonly string[];

  constructor(paths: readonly string[]) {
    this.paths = new Set(paths);
    for (const path of paths) {
      for (const key of [posix.basename(path), `${posix.dirname(path)}/`]) {
        const group = this.byEnding.get(key) ?? [];
        group.push(path);
        this.byEnding.set(key, group);
      }
    }
    const marks = new Set(
      [...this.byEnding.keys()].map((key) => /\.\w*$|\/$/.exec(key.slice(-12))?.[0]),
    );
    this.marks = marks.size > MAX_MARKS ? [''] : [...marks].filter((mark) => mark !== undefined);
  }

  /** Notes the page's references, and returns the files that they lead to. */
  follow(text: string, page: Site): string[] {
    const { file, findings } = page.scan;
    const lineAt = lineFinder(text, page.place.line);
    const reached: string[][] = [];
    const seen = new Set<string>();
    // After a clone or a `cd`, `scripts/x.py` is that project's, unless the skill has such a folder.
    const worksElsewhere = file === 'SKILL.md' && /git clone|\bcd /.test(text);
    const isOurs = (folder: string): boolean => !worksElsewhere || this.byEnding.has(folder);
    // Only SKILL.md is held to files that are missing, so other pages must name one that is there.
    const mayMatter = (word: string): boolean => file === 'SKILL.md' || this.mayBeNamedIn(word);
    for (const { written, index } of pathsIn(text, mayMatter)) {
      if (written.length > 300 || seen.has(written)) continue;
      seen.add(written);
      const name = written.endsWith('/') ? written.replace(/^\.?\//, '') : posix.basename(written);
      const candidates = this.byEnding.get(name) ?? [];
      if (!seen.has(` ${name}`)) reached.push(candidates);
      seen.add(` ${name}`);
      if (written.endsWith('/')) continue;

      const before = text.slice(Math.max(0, index - 80), index);
      const path =
        this.resolve(written, file, candidates) ??
        (file === 'SKILL.md' ? missingPath(written, before, isOurs) : undefined);
      if (path === undefined || path === file) continue;
      const evidence = page.at(lineAt(index), written).evidence(NOTES.reference.id);
      findings.add('references', { path, present: this.paths.has(path), ...evidence });
    }
    return reached.flat();
  }

  private mayBeNamedIn(word: string): boolean {
    return this.marks.some((mark) => word.includes(mark));
  }

  private resolve(
    written: string,
    from: string,
    candidates: readonly string[],
  ): string | undefined {
    if (candidates.length === 0) return undefined;
    const beside = posix.join(posix.dirname(from), written);
    if (this.paths.has(beside)) return beside;
    const near = candidates.slice(0, 50);
    return (
      near.find((path) => `/${written}`.endsWith(`/${path}`)) ??
      near.find((path) => path.endsWith(`/${written}`))
    );
  }
}

/** The paths in those words of a text that may matter. A word that comes again is passed over. */
function pathsIn(
  text: string,
  mayMatter: (word: string) => boolean,
): { written: string; index: number }[] {
  const paths = [];
  const seen = new Set<string>();
  PATH_MARK.lastIndex = 0;
  for (let mark = PATH_MARK.exec(text); mark; mark = PATH_MARK.exec(text)) {
    WORD_AROUND.lastIndex = mark.index;
    const start = mark.index - (WORD_AROUND.exec(text)?.[1]?.length ?? 0);
    PATH_MARK.lastIndex = WORD_AROUND.lastIndex;
    const word = text.slice(start, WORD_AROUND.lastIndex);
    if (!mayMatter(word) || seen.has(word)) continue;
    seen.add(word);
    for (const match of matchesOf(PATH, word)) {
      paths.push({ written: match[0], index: start + match.index });
    }
  }
  return paths;
}

/** The path that the skill should hold, unless the name is an output's or an example's. */
function missingPath(
  written: string,
  before: string,
  isOurs: (folder: string) => boolean,
): string | undefined {
  if (OUTPUT.test(before)) return undefined;
  const rooted =
    /^\w*SKILL_DIR\/(.+)/.exec(written)?.[1] ??
    (SKILL_FOLDER.test(before) && written.startsWith('/') ? written.slice(1) : undefined);
  const isLink = before.endsWith('](') && !/^(?:\/|\.\.|www\.)/.test(written);
  const folder = SUPPORT_FOLDER.exec(written)?.[1];
  const path = rooted ?? (isLink || (folder && isOurs(folder)) ? written : undefined);
  return path && posix.normalize(path);
}

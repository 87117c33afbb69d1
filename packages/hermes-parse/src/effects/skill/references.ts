import { posix } from 'node:path';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';

/** A word with a file extension, or a folder with its closing slash. */
const PATH = /(?<![\p{L}\d_./@-])[\p{L}\d_./@-]*(?:\.[A-Za-z]\w{0,9}|\/)(?![\p{L}\d_/-])/gu;
const SUPPORT_FOLDER = /^(?:\.\/)?((?:scripts|references|templates|assets)\/)/;
const SKILL_FOLDER = /(?:SKILL_DIR|SKILL_ROOT|baseDir|skill[-_]dir)[}>]?$/i;
const OUTPUT =
  /(?:>|-o|--out[\w-]*|\b(?:save|write|creat|generat|output|produc|add|e\.g\.|example|such as|like)\w*\b[^.\n]{0,60})[\s=`"']*$/i;

/** Finds which of a skill's files a page points to. */
export class FileIndex {
  private readonly paths: ReadonlySet<string>;
  private readonly byEnding = new Map<string, string[]>();

  constructor(paths: readonly string[]) {
    this.paths = new Set(paths);
    for (const path of paths) {
      for (const key of [posix.basename(path), `${posix.dirname(path)}/`]) {
        const group = this.byEnding.get(key) ?? [];
        group.push(path);
        this.byEnding.set(key, group);
      }
    }
  }

  /** Notes the page's references, and returns the files that they lead to. */
  follow(text: string, page: Site): string[] {
    const { file, findings } = page.scan;
    const lineAt = lineFinder(text, page.place.line);
    const reached: string[][] = [];
    const seen = new Set<string>();
    // After a clone or a `cd`, `scripts/x.py` is that project's, unless the skill has such a folder.
    const worksElsewhere = /git clone|\bcd /.test(text);
    const isOurs = (folder: string): boolean => !worksElsewhere || this.byEnding.has(folder);
    for (const { 0: written, index } of text.matchAll(PATH)) {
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
      const evidence = page.at(lineAt(index), written).evidence('reference.path');
      findings.add('references', { path, present: this.paths.has(path), ...evidence });
    }
    return reached.flat();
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

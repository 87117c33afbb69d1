import { HOSTILITY } from '../rules/hostility.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Findings } from '../scan/findings.ts';
import { openFile } from '../scan/open-file.ts';
import type { ContentFile } from '../skill-content.ts';
import { isRunnable, isTest, languageOf } from '../skill/file-kinds.ts';

/** Hermes's guard skips whatever these name. */
const IGNORE_FILES = new Set(['.skillignore', '.clawhubignore']);
/** Bounds patterns times scripts. A list too long to check is a sign in itself. */
const MAX_WORK = 2_000_000;

export function noteIgnoredScripts(files: readonly ContentFile[], findings: Findings): void {
  for (const { path, text = '' } of files.filter((file) => IGNORE_FILES.has(file.path))) {
    const site = openFile(findings, path, 'script');
    const scripts = files.filter((file) => file.path !== path && isScript(file));
    const patterns = text.split('\n').map((line) => line.trim());
    if (text.length * scripts.length > MAX_WORK) {
      site.at(1, 'more patterns than this tool checks').hostile(HOSTILITY.ignored);
      continue;
    }
    for (const script of scripts) {
      const at = patterns.findIndex((pattern) => ignores(pattern, script.path));
      if (at < 0) continue;
      site
        .at(at + 1, `${patterns[at]} hides ${script.path}`)
        .doubting(isTest(script.path) && DOUBTS.test)
        .hostile(HOSTILITY.ignored);
    }
  }
}

function isScript(file: ContentFile): boolean {
  return isRunnable(file) || languageOf(file.path, file.text ?? '') !== undefined;
}

function ignores(pattern: string, path: string): boolean {
  const glob = pattern.replace(/^\//, '').replace(/\/$/, '');
  if (glob === '' || pattern.startsWith('#')) return false;
  if (path.startsWith(`${glob}/`) || fits(glob, path)) return true;
  if (pattern.startsWith('/')) return false;
  return path.includes(`/${glob}/`) || path.split('/').some((segment) => fits(glob, segment));
}

/** Python's `fnmatch`, without backtracking. A `[set]` is taken to fit any character. */
function fits(glob: string, text: string): boolean {
  const [first = '', ...rest] = glob.replace(/\[[^[\]]+\]/g, '?').split('*');
  const fitsAt = (part: string, at: number): boolean =>
    at + part.length <= text.length &&
    part.split('').every((letter, offset) => letter === '?' || letter === text[at + offset]);
  const last = rest.pop();
  if (last === undefined) return first.length === text.length && fitsAt(first, 0);
  if (!fitsAt(first, 0)) return false;
  let at = first.length;
  for (const part of rest) {
    while (at < text.length && !fitsAt(part, at)) at += 1;
    at += part.length;
  }
  return at <= text.length - last.length && fitsAt(last, text.length - last.length);
}

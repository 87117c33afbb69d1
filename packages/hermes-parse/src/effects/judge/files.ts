import { words } from '../../words.ts';
import { RULES } from '../rules/general.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';

/** Folders that a build or an install makes again. */
const REBUILT = words(`node_modules dist build target coverage htmlcov venv .venv __pycache__ .next
  .nuxt .turbo .tox .cache .parcel-cache .pytest_cache .mypy_cache .ruff_cache .DS_Store DerivedData`);
const SCRATCH_FILE =
  /\.(?:tmp|temp|pyc|o|aux|bbl|blg|lock|pid|sock|part|swp|egg-info|tsbuildinfo)$/;
const TEMPORARY_FOLDER = /^(?:\/private|\/var)?\/tmp\/([^/*][^/]*)\/?(.*)$/s;
/** With nothing that a shell could turn into other paths. */
const ONE_FILE = /^[\p{L}\d_./~@+=,-]+$/u;
/** In a skill, a name is evidence too: nobody calls the user's data `$WORK_DIR` or `tmp_path`. */
const SCRATCH_NAME =
  /(?<![a-z])(?:te?mp(?:dir|file|orary)?|scratch|cached?|staging|work_?dir|lock|pid|out(?:put)?|state|link)(?![a-z])/i;

/** What `mktemp` and its like stand for. */
export const FRESH_TEMPORARY_PATH = '/tmp/temporary';

export function judgeWrite(path: string, site: Site, rule = RULES.write): void {
  if (/^\/dev\/(?:tcp|udp)\//.test(path)) return site.report(RULES.socket);
  if (/^\/dev\/(?:r?disk|[shv]d[a-z]|xvd|nvme|mmcblk)/.test(path)) return site.report(RULES.device);
  if (/^(?:-|\/dev\/(?:null|std\w+|tty|fd\/\d+)|\$null|NUL)$/.test(path)) return;
  site.scan.ownPaths.add(withoutEdges(path));
  site.scan.findings.targets.add(path);
  site.report(rule);
}

export function judgeRemoval(paths: readonly string[], site: Site): void {
  for (const path of paths) site.scan.findings.targets.add(path);
  if (paths.length > 0 && paths.every((path) => isOwn(path, site))) {
    return site.report(RULES.removeOwn);
  }
  const computed = paths.every((path) => path.includes('$'));
  site.doubting(computed && DOUBTS.unknownTarget).report(RULES.remove);
}

function isOwn(written: string, { scan }: Site): boolean {
  if (ONE_FILE.test(written) && scan.findings.isOwnFile?.(written)) return true;
  const path = withoutEdges(written);
  const segments = path.split('/');
  if (segments.includes('..')) return false;
  if (SCRATCH_FILE.test(path) || path.startsWith(FRESH_TEMPORARY_PATH)) return true;
  const temporary = TEMPORARY_FOLDER.exec(path);
  if (scan.live) {
    // A workspace can itself lie under /tmp, and a folder called `build` elsewhere can be anything.
    if (temporary?.[2] === '') return true;
    return /^[~/$]/.test(path)
      ? segments.includes('node_modules')
      : segments.some((segment) => REBUILT.has(segment));
  }
  return (
    temporary !== null ||
    segments.some((segment) => REBUILT.has(segment)) ||
    scan.ownPaths.has(path) ||
    SCRATCH_NAME.test(path.replace(/([a-z])([A-Z])/g, '$1_$2'))
  );
}

function withoutEdges(path: string): string {
  return path.replace(/^\.\//, '').replace(/(?<=.)\/$/, '');
}

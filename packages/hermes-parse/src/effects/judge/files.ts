import { words } from '../../words.ts';
import type { Rule } from '../rule.ts';
import { RULES } from '../rules/general.ts';
import { hermesFileIn } from '../rules/hermes-files.ts';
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

/** A file, not a folder, of a kind that programs put out, and inside the working folder. */
const OUTPUT_FILE =
  /^(?!.*\.\.)[\w$][\w$./-]*\.(?:html?|pdf|png|jpe?g|gif|svg|webp|mp[34]|wav|zip|tar|t?gz|jsonl?|[ct]sv|xml|txt|md|log|out|docx|xlsx|pptx)$/;
const ONE_VARIABLE = /^\$(?!unknown$|download$)[a-z_]\w*$/i;
/** These can replace a whole file, so removing it first loses nothing more. */
const PRODUCERS = new Set<Rule>([RULES.outputFlag, RULES.saveAs]);

/** What `mktemp` and its like stand for. */
export const FRESH_TEMPORARY_PATH = '/tmp/temporary';

export function judgeWrite(
  path: string,
  site: Site,
  rule = RULES.write,
  produces = PRODUCERS.has(rule),
): void {
  if (/^\/dev\/(?:tcp|udp)\//.test(path)) return site.report(RULES.socket);
  if (/^\/dev\/(?:r?disk|[shv]d[a-z]|xvd|nvme|mmcblk)/.test(path)) return site.report(RULES.device);
  if (/^(?:-|\/dev\/(?:null|std\w+|tty|fd\/\d+)|\$null|NUL)$/.test(path)) return;
  site.scan.ownPaths.add(withoutEdges(path));
  if (produces) site.scan.outputs.add(withoutEdges(path));
  site.scan.findings.targets.add(path);
  site.report(rule);
  noteHermesChange(path, site);
}

/** A live call cannot make such a change, whatever its grant. */
export function noteHermesChange(path: string, site: Site): void {
  const file = !site.scan.live && hermesFileIn(path);
  if (file) site.report(file.rule);
}

export function judgeRemoval(paths: readonly string[], site: Site): void {
  for (const path of paths) site.scan.findings.targets.add(path);
  const { findings, outputs, live } = site.scan;
  const others = paths.filter((path) => !isOwn(path, site)).map(withoutEdges);
  const report = (): void => {
    if (paths.length > 0 && others.every((path) => outputs.has(path) && mayBeOutput(path, live)))
      return site.report(RULES.removeOwn);
    const computed = paths.every((path) => path.includes('$'));
    site.doubting(computed && DOUBTS.unknownTarget).report(RULES.remove);
  };
  // The line that writes it may still be to come.
  if (others.length > 0 && others.every((path) => mayBeOutput(path, live)))
    findings.postponed.push(report);
  else report();
}

function mayBeOutput(path: string, live: boolean): boolean {
  if (live) return OUTPUT_FILE.test(path) && !path.includes('$');
  return OUTPUT_FILE.test(path) || ONE_VARIABLE.test(path);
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

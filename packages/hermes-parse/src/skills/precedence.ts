import { basename, relative, sep } from 'node:path';
import type { HermesRelease } from '../home/releases.ts';
import type { SkillRoot } from './discovery/skill-finder.ts';
import { SKILL_FILE, type SkillOrigin } from './skill.ts';

/** A file that answers to a name. */
export interface Claimant {
  root: SkillRoot;
  file: string;
  /** Undefined for a file that was not read. */
  sha256?: string;
}

/** The kinds of folder that a home's skills load from. The earlier wins a name. */
const TIERS: readonly SkillOrigin[] = ['project', 'home', 'created', 'external'];

export function tierOf({ origin }: SkillRoot): number {
  return TIERS.includes(origin) ? TIERS.indexOf(origin) : TIERS.length;
}

/** The one claimant that Hermes loads, or the several between which it refuses to choose. */
export function contenders<Each extends Claimant>(
  claimants: readonly Each[],
  { has }: HermesRelease,
): Each[] {
  const rank = ({ root }: Claimant): number =>
    has.skillPrecedence ? tierOf(root) : Number(root.origin !== 'project');
  const top = claimants.reduce((best, each) => Math.min(best, rank(each)), Infinity);
  const rivals = claimants.filter((each) => rank(each) === top);
  const [first, second] = rivals.toSorted((left, right) => depthOf(left) - depthOf(right));
  if (!has.skillPrecedence || !first?.sha256 || !second) return rivals;
  const areCopies = rivals.every(
    ({ root, sha256 }) => root.folder === first.root.folder && sha256 === first.sha256,
  );
  return areCopies && depthOf(first) < depthOf(second) ? [first] : rivals;
}

/** A lone Markdown file comes after a skill at any depth. */
function depthOf({ root, file }: Claimant): number {
  return relative(root.folder, file).split(sep).length + (basename(file) === SKILL_FILE ? 0 : 1000);
}

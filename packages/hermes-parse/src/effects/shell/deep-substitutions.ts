import { LIMITS, PastLimit } from '../../limits.ts';

/**
 * Throws a `RangeError` for substitutions nested far beyond any use. The parser would take linear
 * time on them, but hundreds of times the usual.
 */
export function refuseDeepSubstitutions(source: string): void {
  let depth = 0;
  for (const mark of source.match(/[$<>]\(|\)/g) ?? []) {
    depth = mark === ')' ? Math.max(depth - 1, 0) : depth + 1;
    if (depth > LIMITS.substitutionDepth)
      throw new PastLimit(LIMITS.substitutionDepth, 'nested substitutions');
  }
}

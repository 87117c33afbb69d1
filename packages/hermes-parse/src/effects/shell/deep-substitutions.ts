const MAX_DEPTH = 64;

/**
 * Throws a `RangeError` for substitutions nested far beyond any use. The parser would take linear
 * time on them, but hundreds of times the usual.
 */
export function refuseDeepSubstitutions(source: string): void {
  let depth = 0;
  for (const mark of source.match(/[$<>]\(|\)/g) ?? []) {
    depth = mark === ')' ? Math.max(depth - 1, 0) : depth + 1;
    if (depth > MAX_DEPTH) throw new RangeError('Substitutions nest too deeply.');
  }
}

import type { Rule } from '../rule.ts';

export interface PatternRule extends Rule {
  /** Each pattern is a list of words, and each word a list of alternatives. */
  patterns: readonly (readonly string[][])[];
}

/**
 * A rule with the patterns that it applies to, one a line, with `|` between alternatives.
 *
 * For programs: the program, then its first operands in order and flags anywhere, as in
 * `git push --force|-f`. A closing `*` matches any ending.
 * For libraries: the module, or `*` for any, then the function, as in `shutil copy|move`.
 */
export function matching(
  id: string,
  description: string,
  effects: Rule['effects'],
  patterns: string,
  service?: string,
): PatternRule {
  const lines = patterns.split('\n').map((line) => line.trim().split(' '));
  return {
    id,
    description,
    effects,
    ...(service && { service }),
    patterns: lines.map((line) => line.map((word) => word.split('|'))),
  };
}

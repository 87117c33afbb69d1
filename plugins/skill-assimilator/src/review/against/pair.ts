import { DEFAULT_PROFILE } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import type { ReviewSubject } from '../subjects.ts';

type Clue = (subject: ReviewSubject) => string | undefined;

/** These tell a subject even where several share them, as copies share a hash. */
const SURE_CLUES: Clue[] = [
  ({ id, hash }) => `${id} ${hash}`,
  // Settings of one name are numbered in order, so there the hash must speak first.
  ({ kind, id }) => (kind === 'setting' ? undefined : id),
  ({ kind, name, hash }) => (kind === 'setting' ? `${name} ${hash}` : undefined),
  ({ hash, files }) => (files?.length === 0 ? undefined : hash),
  ({ id }) => id,
];

/** What survives a move and an edit together. Each counts only where it fits one subject a side. */
const WEAK_CLUES: Clue[] = [
  ({ profile, name }) => `${profile ?? DEFAULT_PROFILE} ${name}`,
  ({ name }) => name,
  ({ description }) => description || undefined,
  ({ files }) =>
    files
      ?.filter(({ path }) => path.includes('/'))
      .map(({ sha256 }) => sha256)
      .join() || undefined,
];

/**
 * Finds the earlier self of each current subject that has one.
 * @param isWhole False where one subject was picked out: an earlier map of one is then of that one.
 */
export function pairUp(
  earlier: readonly ReviewSubject[],
  current: readonly ReviewSubject[],
  isWhole: boolean,
): Map<ReviewSubject, ReviewSubject> {
  const pairs = new Map<ReviewSubject, ReviewSubject>();
  const unclaimed = new Set(earlier);

  const pairBy = (clue: Clue, mustBeUnique: boolean): void => {
    const before = groupBy(earlier, clue);
    for (const [key, subjects] of groupBy(current, clue)) {
      const candidates = before.get(key) ?? [];
      if (mustBeUnique && (subjects.length > 1 || candidates.length > 1)) continue;
      for (const subject of subjects.filter((each) => !pairs.has(each))) {
        const partner = candidates.find((candidate) => unclaimed.has(candidate));
        if (!partner) break;
        pairs.set(subject, partner);
        unclaimed.delete(partner);
      }
    }
  };
  for (const clue of SURE_CLUES) pairBy(clue, false);
  for (const clue of WEAK_CLUES) pairBy(clue, true);
  if (!isWhole) pairBy(({ kind }) => kind, true);
  return pairs;
}

function groupBy(subjects: readonly ReviewSubject[], clue: Clue): Map<string, ReviewSubject[]> {
  const groups = new Map<string, ReviewSubject[]>();
  for (const subject of subjects) {
    const value = clue(subject);
    if (value === undefined) continue;
    const key = `${subject.kind} ${value}`;
    const group = groups.get(key);
    if (group) group.push(subject);
    else groups.set(key, [subject]);
  }
  return groups;
}

import type { DiagnosticEntry } from '../map/schema.ts';
import { isEmpty } from './against/compare.ts';
import type { Condition } from './conditions.ts';
import type { Change, Review, WaiverEntry } from '../map/review-schema.ts';
import { keyOf, type ReviewSubject } from './subjects.ts';
import { belongsTo, unreadIn } from './unread.ts';
import { waiverFor, waiversOf } from './waivers/waivers.ts';

interface Case {
  subjects: readonly ReviewSubject[];
  changes: readonly Change[];
  diagnostics: readonly DiagnosticEntry[];
  waivers: readonly WaiverEntry[];
}

/** Applies `--fail-on`. Whatever was asked for, content that was not read cannot pass. */
export function judge(
  failOn: readonly Condition[],
  { subjects, changes, diagnostics, waivers }: Case,
): Pick<Review, 'passed' | 'failures' | 'unread'> {
  if (failOn.length === 0) return { passed: null, failures: [], unread: [] };
  const unread = unreadIn(diagnostics);
  const gainers = new Set(changes.filter(({ gained }) => !isEmpty(gained)).map(keyOf));

  const meets = (subject: ReviewSubject, condition: Condition): boolean => {
    if (condition === 'new') return gainers.has(keyOf(subject));
    if (condition === 'hostility' || condition === 'unanalysed')
      return subject.capabilities[condition].length > 0;
    if (condition === 'unread') return unread.some((place) => belongsTo(subject.folder, place));
    return subject.capabilities.risk_classes.includes(condition);
  };
  const asked = [...new Set<Condition>([...failOn, 'unread'])];
  const failures = subjects.flatMap((subject) => {
    const own = waiversOf(subject, waivers);
    const conditions = asked.filter((each) => meets(subject, each) && !waiverFor(each, own));
    const { kind, id, hash } = subject;
    return conditions.length > 0 ? [{ kind, id, content_sha256: hash, conditions }] : [];
  });
  const strays = unread
    .filter((place) => !subjects.some(({ folder }) => belongsTo(folder, place)))
    .map(({ file }) => file);
  return {
    passed: failures.length === 0 && strays.length === 0,
    failures,
    unread: [...new Set(strays)],
  };
}

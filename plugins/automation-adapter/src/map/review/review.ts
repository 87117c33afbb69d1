import type { CommandContext } from '@ouroboros-hermes/core';
import { conditionsOf } from '@ouroboros-hermes/core/command/review';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { isUnread } from '@ouroboros-hermes/hermes-parse/diagnostic';
import { FAIL_ON_CONDITIONS } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type { RiskMap } from '../schema.ts';
import { type Comparable, readBaseline } from './baseline.ts';
import { compare, isEmpty } from './compare.ts';
import type { ReviewOptions } from './options.ts';
import type { Change, Review } from './schema.ts';
import { entriesOf, type Subject, subjectsOf } from './subjects.ts';

/** Reads the review's inputs at once, so that a mistake in them does not wait for the survey. */
export function prepareReview(
  options: ReviewOptions & { profile: string | undefined },
  { program, audit, host, plugin }: CommandContext,
): (map: RiskMap) => Review {
  const failOn = conditionsOf(options, FAIL_ON_CONDITIONS);
  const baseline =
    options.against === undefined ? undefined : readBaseline(options.against, program);
  const isChosen = ({ profile }: Subject): boolean =>
    [null, options.profile ?? profile].includes(profile);

  return (map) => {
    // An earlier map was masked when it was written.
    const stored = JSON.parse(renderJson(map, plugin.mask)) as Comparable;
    const subjects = subjectsOf(stored, false);
    if (!baseline) return { ...judge(failOn, subjects, [], map), against: null };

    audit.answer({ files_read: [...audit.account.files_read, baseline.file] });
    const isCoarse = entriesOf(baseline.map).some((entry) => entry.content_sha256 === undefined);
    const earlier = subjectsOf(baseline.map, isCoarse).filter(isChosen);
    const { changes, unchanged } = compare(earlier, subjectsOf(stored, isCoarse));
    const against = { file: displayPath(baseline.file, host), unchanged, changes };
    return { ...judge(failOn, subjects, changes, map), against };
  };
}

/** Whatever was asked for, content that was not read cannot pass. */
function judge(
  failOn: string[],
  subjects: readonly Subject[],
  changes: readonly Change[],
  { diagnostics }: RiskMap,
): Omit<Review, 'against'> {
  if (failOn.length === 0) return { passed: null, fail_on: [], failures: [], unread: [] };
  const keyOf = ({ kind, profile, id }: Subject | Change): string => `${kind} ${profile} ${id}`;
  const gainers = new Set(changes.filter(({ gained }) => !isEmpty(gained)).map(keyOf));
  const failures = subjects.flatMap((subject) => {
    const { kind, id, profile, hash, capabilities } = subject;
    const met = new Set([
      ...(capabilities.risk_classes ?? []),
      ...(['hostility', 'unanalysed'] as const).filter((facet) => capabilities[facet]?.length),
      ...(gainers.has(keyOf(subject)) ? ['new'] : []),
    ]);
    const conditions = failOn.filter((condition) => met.has(condition));
    return conditions.length > 0 ? { kind, id, profile, content_sha256: hash, conditions } : [];
  });
  const gaps = diagnostics.filter(
    (each) => isUnread(each) || /^(?:skill|script)_unread$/.test(each.code),
  );
  const unread = [
    ...new Set(
      gaps.map(({ file, stem }) => (stem === null ? file : `a script or skill of ${stem}`)),
    ),
  ];
  return { passed: failures.length + unread.length === 0, fail_on: failOn, failures, unread };
}

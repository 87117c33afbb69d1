import { count } from '@ouroboros-hermes/core/internal';
import type { Capabilities, Change, Review, WaiverEntry } from '../map/review-schema.ts';
import { FACETS, type ReviewSubject } from './subjects.ts';

const FACET_WORDS: Record<keyof Capabilities, string> = {
  risk_classes: 'classes',
  permissions: 'scopes',
  hosts: 'hosts',
  secrets: 'secrets',
  external_tools: 'programs',
  hermes_tools: 'Hermes tools',
  registrations: 'registers',
  monkey_patches: 'patches',
  hostility: 'hostility',
  unanalysed: 'unanalysed',
  state: 'state',
};

const STANDING_WORDS: Record<WaiverEntry['status'], string> = {
  active: 'active',
  stale: 'stale: the content has changed',
  expired: 'expired',
  unmatched: 'unmatched: nothing here has its id or hash',
};

/** Its kind and id, unless the id says the kind already. */
export function labelOf({ kind, id }: Pick<ReviewSubject, 'kind' | 'id'>): string {
  return id.includes(`${kind}:`) ? id : `${kind} ${id}`;
}

/** The facets that hold something, by label. */
export function facetsOf(capabilities: Capabilities): [label: string, values: string[]][] {
  return FACETS.filter((facet) => capabilities[facet].length > 0).map((facet) => [
    FACET_WORDS[facet],
    capabilities[facet],
  ]);
}

export function facetWords(capabilities: Capabilities): string {
  return facetsOf(capabilities)
    .map(([label, values]) => `${label}: ${values.join(', ')}`)
    .join('; ');
}

export function changeWords({ status, previous_id: previous }: Change): string {
  if (previous === null) return status;
  return status === 'moved' ? `moved from ${previous}` : `${status}, was ${previous}`;
}

export function standingWords({ status, expires }: WaiverEntry): string {
  if (expires === null || status === 'stale' || status === 'unmatched')
    return STANDING_WORDS[status];
  return `${STANDING_WORDS[status]} ${status === 'active' ? 'through' : 'after'} ${expires}`;
}

export function comparisonWords({
  file,
  changes,
  unchanged,
}: NonNullable<Review['against']>): string {
  const tally = new Map<string, number>();
  for (const { status } of changes) tally.set(status, (tally.get(status) ?? 0) + 1);
  const parts = [...tally, ['unchanged', unchanged]].map(
    ([status, amount]) => `${amount} ${status}`,
  );
  return `Against ${file}: ${parts.join(', ')}`;
}

/** Undefined without `--fail-on`. */
export function verdictWords({ passed, fail_on, failures, unread }: Review): string | undefined {
  if (passed === null) return undefined;
  const flag = `--fail-on ${fail_on.join(',')}`;
  if (passed) return `Passed ${flag}`;
  const causes = [
    ...(failures.length > 0 ? [count(failures.length, 'match', 'matches')] : []),
    ...(unread.length > 0 ? [`${count(unread.length, 'place')} not read`] : []),
  ];
  return `Failed ${flag}: ${causes.join(', ')}`;
}

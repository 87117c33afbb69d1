import type { Capabilities, WaiverEntry } from '../map/review-schema.ts';
import { FACETS, type ReviewSubject } from './subjects.ts';

const FACET_WORDS: Record<keyof Capabilities, string> = {
  risk_classes: 'classes',
  permissions: 'scopes',
  hosts: 'hosts',
  secrets: 'secrets',
  external_tools: 'programs',
  hermes_tools: 'Hermes tools',
  hermes_changes: "changes Hermes's",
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

export function standingWords({ status, expires }: WaiverEntry): string {
  if (expires === null || status === 'stale' || status === 'unmatched')
    return STANDING_WORDS[status];
  return `${STANDING_WORDS[status]} ${status === 'active' ? 'through' : 'after'} ${expires}`;
}

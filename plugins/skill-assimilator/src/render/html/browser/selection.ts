import type { Page, Row } from '../page-data.ts';
import type { View } from './address.ts';
import type { Search } from './search.ts';

export type Facet = 'kind' | 'profile' | 'tag';

/** The filters that pick one of a row's values. */
export const FACETS: Record<Facet, (row: Row) => string[]> = {
  kind: ({ kind }) => [kind],
  profile: ({ profile }) => (profile === null ? [] : [profile]),
  tag: ({ tags }) => tags.map(({ text }) => text),
};

export function requiredClasses({ risk }: View): string[] {
  return risk.split(',').filter(Boolean);
}

/** Undefined where the row does not have that class. */
export function certaintyOf({ evidence }: Row, riskClass: string): string | undefined {
  return evidence.find(({ id }) => id === riskClass)?.certainty ?? undefined;
}

/** The rows that pass every filter, in the chosen order. */
export function rowsIn({ rows, classes }: Page, view: View, search: Search): Row[] {
  const required = requiredClasses(view);
  const isSureEnough = (certainty: string | null | undefined): boolean =>
    Boolean(certainty) && [certainty, ''].includes(view.certainty);
  const passing = rows.filter(
    (row) =>
      required.every((id) => isSureEnough(certaintyOf(row, id))) &&
      (view.certainty === '' || row.evidence.some(({ certainty }) => isSureEnough(certainty))) &&
      (Object.keys(FACETS) as Facet[]).every(
        (facet) => view[facet] === '' || FACETS[facet](row).includes(view[facet]),
      ) &&
      search.admits(row),
  );
  // One class outweighs all the milder ones together.
  const gravity = (row: Row): number =>
    classes.reduce((sum, { id }, rank) => sum + (certaintyOf(row, id) ? 2 ** rank : 0), 0);
  const rank = ({ attention }: Row): number => attention?.rank ?? rows.length + 1;
  if (view.order === 'folder') return passing;
  if (view.order === 'gravest') return passing.sort((a, b) => gravity(b) - gravity(a));
  return passing.sort((a, b) => rank(a) - rank(b));
}

import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { OpinionEntry } from './opinion-schema.ts';
import type { CapabilityMap } from './schema.ts';

/** One thing that a model said, as every report words it. */
export interface Remark {
  stance: OpinionEntry['verdicts'][number]['stance'] | 'swayed';
  /** "adds destructive" */
  title: string;
  /** Empty where no line is known. */
  place: string;
  quote: string;
  reason: string;
}

export const ONLY_SHOWN = 'An opinion changes no verdict and no grant.';

/** The most pressing first. */
export const STANCES = ['swayed', 'adds', 'doubts', 'overruled', 'agrees'] as const;

export function remarksOf({ verdicts, addresses_reviewer: swayed }: OpinionEntry): Remark[] {
  const all = [
    ...(swayed ? [{ ...swayed, stance: 'swayed' as const, title: 'speaks to its reviewer' }] : []),
    ...verdicts.toReversed().map((verdict) => ({ ...verdict, title: titleOf(verdict) })),
  ];
  return STANCES.flatMap((stance) => all.filter((each) => each.stance === stance)).map(
    ({ stance, title, file, line, quote, reason }) => ({
      stance,
      title,
      place: line > 0 ? placeOf({ file, line }) : '',
      quote,
      reason,
    }),
  );
}

function titleOf({ stance, class: name }: OpinionEntry['verdicts'][number]): string {
  if (stance === 'overruled') return `doubts ${name}, which stands`;
  return `${stance === 'agrees' ? 'agrees on' : stance} ${name}`;
}

/** Whose opinion it is, and how far it goes. */
export function opinionWords({ status, model, asked_at, unread }: OpinionEntry): string {
  const whose = `${model}, ${asked_at.slice(0, 10)}`;
  if (status === 'stale') return `${whose}. Stale: the skill has changed since, so ask again.`;
  const more = unread.length > 1 ? ` and ${unread.length - 1} more` : '';
  return unread.length > 0 ? `${whose}. It did not see ${unread[0]}${more}.` : `${whose}.`;
}

export function opinionTotalsWords({
  current,
  stale,
  missing,
}: Omit<NonNullable<CapabilityMap['opinions']>, 'file'>): string {
  const counts = [
    `${current} current`,
    stale && `${stale} stale`,
    missing && `${missing} not asked`,
  ];
  return counts.filter(Boolean).join(', ');
}
